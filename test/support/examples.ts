import { kindsOf } from "../../core/platform/catalogue";
import { apiVersionOf } from "../../core/platform/groups";
import type { Kind } from "../../core/platform/kind";
import { atLeast, type Platform } from "../../core/platform/releases";
import type { Fields } from "../../core/basics/values";

const group = { minReplicas: 1, maxReplicas: 3, instanceType: "u1.large", diskSize: "40Gi" };
const machine = { instanceType: "u1.small", sshKeys: ["ssh-ed25519 AAAAexample ops"], cloudInit: "#cloud-config\n" };
const tls = (platform: Platform) => atLeast(platform, "1.5") && { tls: { enabled: true } };

// Each is valid as written, both as a manifest's spec and as a construct's props, and has no password in it.
const EXAMPLES: Record<string, (platform: Platform) => [name: string, spec: Fields]> = {
  Bucket: () => ["assets", { users: { uploader: {}, cdn: { readonly: true } } }],
  ClickHouse: () => ["analytics", { shards: 2, size: "50Gi", users: { ingest: {}, reports: { readonly: true } } }],
  ExternalDNS: () => ["dns", { provider: "inmemory", domainFilters: ["example.com"] }],
  FoundationDB: () => ["ledger", { cluster: { processCounts: { storage: 5 }, redundancyMode: "triple" } }],
  Harbor: () => ["images", { host: "images.example.com", trivy: { enabled: false }, database: { size: "10Gi" } }],
  HTTPCache: () => ["edge", { endpoints: ["192.0.2.10:8080", "origin.example.com:80"], nginx: { replicas: 3 } }],
  Kafka: (platform) => [
    "events",
    {
      kafka: { size: "20Gi" },
      topics: [
        { name: "orders", partitions: 6, replicas: 3, config: { "retention.ms": 604800000 } },
        { name: "audit.log", partitions: 1, replicas: 3, config: {} },
      ],
      ...tls(platform),
    },
  ],
  Kubernetes: (platform) => [
    "main",
    {
      version: "v1.33",
      nodeGroups: { md0: { ...group, roles: ["ingress-nginx"] }, batch: { ...group, minReplicas: 0 } },
      addons: { certManager: { enabled: true }, ingressNginx: { enabled: true, hosts: ["shop.example.com"] } },
      ...(atLeast(platform, "1.6") && { nodeHealthCheck: { maxUnhealthy: "1" } }),
    },
  ],
  KubernetesNodes: () => ["main-workers", { cluster: "main", version: "v1.33", ...group }],
  MariaDB: () => [
    "shop-db",
    {
      version: "v11.4",
      users: { shop_rw: { password: "", maxUserConnections: 50 } },
      databases: { shop: { roles: { admin: ["shop_rw"] } } },
    },
  ],
  MongoDB: () => ["catalog", { version: "v7", size: "20Gi", resourcesPreset: "c1.small" }],
  NATS: (platform) => ["bus", { replicas: 3, users: { api: {} }, jetstream: { size: "5Gi" }, ...tls(platform) }],
  OpenBAO: () => ["vault", { replicas: 3, ui: false }],
  OpenSearch: () => ["search", { version: "v2", size: "30Gi", dashboards: { enabled: true } }],
  Postgres: (platform) => [
    "app-db",
    {
      version: "v17",
      size: "20Gi",
      postgresql: { parameters: { max_connections: 200, work_mem: "8MB" } },
      users: { appuser: {}, reports: {} },
      databases: { appdb: { roles: { admin: ["appuser"], readonly: ["reports"] }, extensions: ["hstore"] } },
      ...tls(platform),
    },
  ],
  Qdrant: (platform) => ["vectors", { replicas: 3, resources: { cpu: "1500m", memory: "4Gi" }, ...tls(platform) }],
  RabbitMQ: () => [
    "queue",
    { version: "v4.1", users: { worker: {} }, vhosts: { jobs: { roles: { admin: ["worker"] } } } },
  ],
  Redis: () => ["cache", { version: "v8", size: "2Gi", resourcesPreset: "t1.small" }],
  SecurityGroup: () => [
    "db-clients",
    {
      attachments: [{ kind: "Postgres", name: "app-db" }],
      ingress: [{ fromCIDR: ["192.0.2.0/24"], toPorts: [{ ports: [{ port: "5432", protocol: "TCP" }] }] }],
    },
  ],
  TCPBalancer: () => [
    "front",
    { httpAndHttps: { endpoints: ["192.0.2.20"] }, whitelistHTTP: true, whitelist: ["198.51.100.0/24"] },
  ],
  Tenant: () => ["team", { etcd: true, resourceQuotas: { cpu: 16, memory: "64Gi" } }],
  VirtualMachine: () => ["bastion", { ...machine, systemDisk: { image: "ubuntu", storage: "20Gi" } }],
  VirtualPrivateCloud: () => ["office", { subnets: [{ name: "servers", cidr: "172.16.0.0/24" }] }],
  VMDisk: () => ["builder-root", { source: { image: { name: "debian-12" } }, storage: "40Gi" }],
  VMInstance: () => ["builder", { ...machine, disks: [{ name: "builder-root" }] }],
  VPN: () => ["staff", { external: true, users: { alice: {}, bob: {} } }],
};

export interface Example {
  readonly kind: Kind;
  readonly name: string;
  readonly spec: Fields;
  readonly manifest: Fields;
}

/** One realistic object of each kind that the platform serves. None has an error or a warning. */
export function examplesOn(platform: Platform): Example[] {
  return kindsOf(platform).map((kind) => {
    const [name, spec] = EXAMPLES[kind.kind]!(platform);
    return {
      kind,
      name,
      spec,
      manifest: { apiVersion: apiVersionOf(kind.kind), kind: kind.kind, metadata: { name }, spec },
    };
  });
}

export function exampleOf(kind: string, platform: Platform = "devspace"): Example {
  const example = examplesOn(platform).find((candidate) => candidate.kind.kind === kind);
  if (!example) throw new Error(`platform ${platform} does not serve ${kind}`);
  return example;
}
