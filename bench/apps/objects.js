// The objects that every benchmark uses: a mix of four kinds, each valid, complete and without warnings.
const SPECS = {
  Postgres: {
    version: "v17",
    size: "10Gi",
    replicas: 2,
    users: { app: {}, reader: {} },
    databases: { shop: { roles: { admin: ["app"], readonly: ["reader"] } } },
    postgresql: { parameters: { max_connections: "200" } },
  },
  Kafka: {
    kafka: { replicas: 3, size: "20Gi" },
    topics: ["orders", "payments"].map((name) => ({ name, partitions: 6, replicas: 3, config: {} })),
  },
  Redis: { version: "v8", replicas: 2, size: "2Gi", resourcesPreset: "t1.small" },
  Kubernetes: {
    version: "v1.33",
    nodeGroups: { md0: { minReplicas: 1, maxReplicas: 3, instanceType: "u1.medium", diskSize: "20Gi" } },
  },
};

exports.manifests = (count, namespace = "tenant-bench") =>
  Array.from({ length: count }, (_, index) => {
    const [kind, spec] = Object.entries(SPECS)[index % 4];
    const metadata = { name: `object-${index}`, namespace };
    return { apiVersion: "apps.cozystack.io/v1alpha1", kind, metadata, spec: structuredClone(spec) };
  });
