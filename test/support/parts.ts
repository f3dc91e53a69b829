/** The labels that the platform gives the parts of an object. */
export function labelsOf(kind: string, name: string) {
  return {
    "apps.cozystack.io/application.group": "apps.cozystack.io",
    "apps.cozystack.io/application.kind": kind,
    "apps.cozystack.io/application.name": name,
  };
}

export function pod(name: string, namespace: string, labels: Record<string, string>) {
  const spec = { containers: [{ name: "main", image: "none", resources: { limits: { cpu: "1m", memory: "1Mi" } } }] };
  return { apiVersion: "v1", kind: "Pod", metadata: { name, namespace, labels }, spec };
}
