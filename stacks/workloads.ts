import type { Construct } from "constructs";
import { type Kubernetes, Manifests, type Postgres, WorkloadStack } from "../constructs";

/** What the workloads use of their environment. */
export interface Services {
  readonly cluster: Kubernetes;
  readonly database: Postgres;
}

/** What runs inside an environment's cluster: an exporter of the database's metrics. Put your own beside it. */
export function defineWorkloads(scope: Construct, id: string, { cluster, database }: Services): WorkloadStack {
  const stack = new WorkloadStack(scope, id, { cluster });
  const { host, port } = database.endpoint;
  const user = "appuser";
  const name = "db-metrics";
  const labels = { "app.kubernetes.io/name": name };

  const container = {
    name: "exporter",
    image: "quay.io/prometheuscommunity/postgres-exporter:v0.17.1",
    ports: [{ name: "metrics", containerPort: 9187 }],
    env: [
      { name: "DATA_SOURCE_URI", value: `${host}:${port}/appdb` },
      { name: "DATA_SOURCE_USER", value: user },
      { name: "DATA_SOURCE_PASS", valueFrom: { secretKeyRef: { name, key: "password" } } },
    ],
    resources: { requests: { cpu: "10m", memory: "32Mi" }, limits: { memory: "128Mi" } },
  };

  new Manifests(stack, name, {
    namespace: "app",
    objects: [
      { apiVersion: "v1", kind: "Namespace", metadata: { name: "app" } },
      {
        apiVersion: "v1",
        kind: "Secret",
        metadata: { name },
        // A pod cannot mount the tenant's Secret, so each plan reads the generated password from there.
        stringData: { password: stack.tenantSecret(database.credentialsSecret, user) },
      },
      {
        apiVersion: "apps/v1",
        kind: "Deployment",
        metadata: { name, labels },
        spec: {
          selector: { matchLabels: labels },
          template: { metadata: { labels }, spec: { containers: [container] } },
        },
      },
    ],
  });
  return stack;
}
