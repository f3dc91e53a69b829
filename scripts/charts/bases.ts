import { type Fields, isFields, isList, mapValues } from "../../core/basics/values";
import { parseYaml } from "../../core/yaml/parse";
import type { Chart, Schema } from "./source";

// The valid specs that every generated one starts from. The first of a kind has its switches on and an entry in each
// map and list. The others take the branches that the first does not. A release leaves out the fields that it lacks.

const KEYS = "s3AccessKey: access, s3SecretKey: hidden";
const RESTIC = `enabled: true, schedule: "0 3 * * *", s3Bucket: s3.example.com/dumps, resticPassword: phrase, ${KEYS}`;
const BARMAN = `enabled: true, destinationPath: "s3://dumps/db/", endpointURL: "https://s3.example.com"`;
const GRANTS = "{shop: {roles: {admin: [ana], readonly: [bo]}}}";
const USERS = "users: {ana: {password: phrase}, bo: {}}";
const NODES = "minReplicas: 1, maxReplicas: 3, instanceType: u1.large, diskSize: 40Gi";
const GROUP = `${NODES}, roles: [ingress-nginx], gpus: [{name: nvidia.com/L40S}]`;
const ADDONS = ["certManager", "fluxcd", "gatewayAPI", "gpuOperator", "hami", "monitoringAgents", "ouroboros", "velero"]
  .map((addon) => `${addon}: {enabled: true}`)
  .join(", ");
const DISKS = "disks: [{name: system}]";

const BASES: Readonly<Record<string, readonly string[]>> = {
  Bucket: ["users: {ana: {}}", ""],
  ClickHouse: [
    `${USERS}, backup: {${RESTIC}}`,
    `backup: {enabled: true, s3Bucket: dumps, ${KEYS}}, replicas: 1, clickhouseKeeper: {enabled: false}`,
    `backup: {enabled: true, s3CredentialsSecret: {name: keys, bucketKey: b, endpointKey: e, regionKey: r,
      accessKeyIDKey: i, secretAccessKeyKey: s}}`,
    "backup: {enabled: true, useSystemBucket: true}",
    "",
  ],
  ExternalDNS: [
    "provider: cloudflare, cloudflare: {apiToken: hidden}, domainFilters: [example.com], extraArgs: [--once]",
    "provider: aws, aws: {accessKeyId: access, secretAccessKey: hidden, region: eu-west-1}",
    "provider: godaddy, godaddy: {apiKey: access, apiSecret: hidden}",
    ...["azure", "google", "digitalocean", "linode", "ovh", "exoscale"].map((provider) => `provider: ${provider}`),
    "provider: inmemory",
  ],
  FoundationDB: [
    `customParameters: [knob=1],
      backup: {enabled: true, s3: {bucket: dumps, credentials: {accessKeyId: access, secretAccessKey: hidden}}}`,
    "",
  ],
  HTTPCache: ['external: true, endpoints: ["origin.example.org:80"]', ""],
  Kafka: ["external: true, topics: [{name: orders, partitions: 3, replicas: 3, config: {}}]", ""],
  Kubernetes: [
    `nodeGroups: {web: {${GROUP}}}, oidc: {mode: System, users: [{email: ana@example.com, role: admin}]},
      addons: {ingressNginx: {enabled: true, hosts: [www.example.com]}},
      controlPlane: {apiServer: {extraArgs: [--v=1], extraVolumes: [{name: audit, configMap: {name: policy}}],
        extraVolumeMounts: [{name: audit, mountPath: /audit}]}}`,
    `nodeGroups: {md0: {${NODES}, roles: [ingress-nginx], resources: {cpu: 2, memory: 4Gi}}},
      oidc: {mode: CustomConfig, customConfig: {config: "jwt: []"}},
      addons: {${ADDONS}, ingressNginx: {enabled: true, exposeMethod: LoadBalancer}}`,
    "",
  ],
  KubernetesNodes: [`cluster: main, ${GROUP}`, "cluster: main, resources: {cpu: 2, memory: 4Gi}"],
  MariaDB: [
    `external: true, databases: ${GRANTS}, backup: {${RESTIC}},
      users: {ana: {password: phrase, maxUserConnections: 9}, bo: {password: "", maxUserConnections: 9}}`,
    "",
  ],
  MongoDB: [
    `external: true, ${USERS}, databases: ${GRANTS}, backup: {${BARMAN}, ${KEYS}}, sharding: true,
      shardingConfig: {shards: [{name: east, replicas: 3, size: 10Gi}]}`,
    `backup: {${BARMAN}, ${KEYS}}, bootstrap: {enabled: true, backupName: nightly, recoveryTime: "2025-01-31 12:00:00"}`,
    "",
  ],
  NATS: [`external: true, ${USERS}`, ""],
  OpenBAO: ["external: true, replicas: 3", ""],
  OpenSearch: ["external: true, dashboards: {enabled: true}, users: {ana: {password: phrase, roles: [all]}}", ""],
  Postgres: [
    `external: true, ${USERS}, backup: {${BARMAN}, ${KEYS}, schedule: "0 0 3 * * *", endpointCA: {name: ca}},
      databases: {shop: {roles: {admin: [ana], readonly: [bo]}, extensions: [hstore]}},
      postgresql: {parameters: {work_mem: 8MB}}`,
    `backup: {${BARMAN}, s3CredentialsSecret: {name: keys, accessKeyIDKey: i, secretAccessKeyKey: s}},
      bootstrap: {enabled: true, oldName: postgres-old, serverName: old, recoveryTime: "2025-01-31T12:00:00Z"}`,
    "backup: {enabled: true, useSystemBucket: true}",
    "",
  ],
  Qdrant: ["external: true", ""],
  RabbitMQ: [`external: true, ${USERS}, vhosts: ${GRANTS}`, ""],
  Redis: ["external: true", "authEnabled: false"],
  TCPBalancer: [
    "external: true, httpAndHttps: {endpoints: [192.0.2.10]}, whitelistHTTP: true, whitelist: [192.0.2.0/24]",
    "",
  ],
  Tenant: [
    "etcd: true, monitoring: true, ingress: true, gateway: true, seaweedfs: true, resourceQuotas: {pods: 9}",
    "",
  ],
  VirtualPrivateCloud: [
    `subnets: [{name: front, cidr: 172.16.0.0/24}], peers: [{tenantNamespace: tenant-other, vpcName: core}],
      routes: [{cidr: 10.9.0.0/16, nextHopIP: 172.16.0.9}]`,
    "",
  ],
  VMDisk: [
    "source: {image: {name: ubuntu-24.04}}",
    'source: {http: {url: "https://example.com/disk.img"}}',
    "source: {disk: {name: golden}}",
    "",
  ],
  VMInstance: [
    `${DISKS}, external: true, externalPorts: [443], networks: [{name: subnet-1a2b3c4d}], cloudInit: "#cloud-config",
      gpus: [{name: nvidia.com/L40S}], sshKeys: [ssh-ed25519 AAAA ana]`,
    `${DISKS}, instanceType: "", resources: {cpu: 2, sockets: 1, memory: 4Gi}, subnets: [{name: subnet-1a2b3c4d}]`,
    DISKS,
  ],
  VPN: [`external: true, ${USERS}, externalIPs: [192.0.2.10]`, ""],
};

/** A release without this field has no use for the base. */
const NEEDED_FIELD = "useSystemBucket";

/** A kind that is not listed starts from its defaults. */
export function basesOf({ kind, schema }: Chart): Fields[] {
  return (BASES[kind] ?? [""])
    .filter((text) => !text.includes(NEEDED_FIELD) || JSON.stringify(schema).includes(NEEDED_FIELD))
    .map((text) => served(parseYaml(`{${text}}`, kind), schema) as Fields);
}

function served(value: unknown, { properties, items, additionalProperties }: Schema): unknown {
  if (isList(value)) return value.map((item) => served(item, items ?? {}));
  if (!isFields(value)) return value;
  if (isFields(additionalProperties)) return mapValues(value, (entry) => served(entry, additionalProperties));
  if (!properties) return value;
  const known = Object.fromEntries(Object.entries(value).filter(([key]) => key in properties));
  return mapValues(known, (child, key) => served(child, properties[key] ?? {}));
}
