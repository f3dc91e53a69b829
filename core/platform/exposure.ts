import { childOf, type Fields, isList, valueAt } from "../basics/values";

/** The kinds that are public by other means than `external`. */
const OWN_RULES: Readonly<Record<string, (spec: Fields) => boolean>> = {
  // Its chart always makes an Ingress.
  Harbor: () => true,
  // The API of every cluster is public and needs a certificate, so only the ingress controller counts.
  Kubernetes: (spec) => {
    const ingress = (field: string): unknown => valueAt(spec, ["addons", "ingressNginx", field]);
    const hosts = ingress("exposeMethod") === "Proxied" ? ingress("hosts") : undefined;
    return isList(hosts) ? hosts.length > 0 : Boolean(ingress("enabled"));
  },
  // Without `externalIPs` it gets a load balancer, whatever `external` says.
  VPN: () => true,
};

/** Whether an object with this spec, which has its defaults, can be reached from the internet. */
export function isPublic(kind: string, spec: Fields): boolean {
  const rule = childOf(OWN_RULES, kind) as ((spec: Fields) => boolean) | undefined;
  return rule ? rule(spec) : Boolean(spec.external);
}
