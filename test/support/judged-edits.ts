import { parse } from "yaml";

/** An edit of one object. Specs are in YAML's flow style, without the outer braces. */
type Row = [kind: string, before: string, after: string, outcome: string];

const S3 = "s3AccessKey: a, s3SecretKey: b";
const backup = (more: string) => `backup: {${S3}, destinationPath: "s3://b/", endpointURL: "https://s3.test", ${more}}`;
const restic = (flags: string) =>
  `backup: {enabled: true, ${S3}, s3Bucket: b, resticPassword: c, schedule: "0 2 * * *", cleanupStrategy: "${flags}"}`;
const restoring = (oldName: string) => `${backup("")}, bootstrap: {enabled: true, oldName: postgres-${oldName}}`;
const mongoRestore = (name: string) => `${backup("")}, bootstrap: {enabled: true, backupName: ${name}}`;
const databases = (...names: string[]) => `databases: {${names.map((name) => `${name}: {roles: {}}`).join(", ")}}`;
const topic = (config = "", partitions = 3, replicas = 3) =>
  `topics: [{name: a, partitions: ${partitions}, replicas: ${replicas}, config: {${config}}}]`;
const shards = (...names: string[]) =>
  `sharding: true, shardingConfig: {shards: [${names.map((name) => `{name: ${name}, replicas: 3, size: 10Gi}`).join(", ")}]}`;

/** The Postgres that `restoring("source")` is restored from. */
export const SOURCE = { kind: "Postgres", name: "source", spec: parse(`{${databases("a", "b")}}`) };

/** The outcome is the end of the key that the edit needs. */
const LOSSES: Row[] = [
  ["Postgres", databases("a", "b"), databases("a"), "databases/b"],
  ["Postgres", `${restoring("gone")}, ${databases("a", "b")}`, databases("a"), "databases/b"],
  ["Postgres", `${restoring("source")}, ${databases("a")}`, databases("a"), "databases/b"],
  ["Postgres", restoring("gone"), databases("a"), "bootstrap/unlisted-databases"],
  ["Postgres", backup("enabled: true"), backup("enabled: true, retentionPolicy: 4w"), "backup/retentionPolicy=4w"],
  ["MariaDB", databases("a"), "", "databases/a"],
  ["MariaDB", restic("--keep-last=3"), restic("--keep-last=2"), "backup/cleanupStrategy=--keep-last=2"],
  ["MongoDB", "", mongoRestore("monday"), "bootstrap/backupName=monday"],
  ["MongoDB", backup("enabled: true"), backup("enabled: true, retentionPolicy: 7d"), "backup/retentionPolicy=7d"],
  ["MongoDB", "", "sharding: true", "sharding/replica-set"],
  ["MongoDB", shards("a", "b"), shards("a"), "shardingConfig/b"],
  ["ClickHouse", "shards: 2", "", "shards/1"],
  ["ClickHouse", "replicas: 3", "", "replicas/count=2"],
  [
    "ClickHouse",
    restic("--keep-last 3 --keep-daily 3"),
    restic("--keep-last=9"),
    "backup/cleanupStrategy=--keep-last=9",
  ],
  ["Kafka", topic(), "", "topics/a"],
  ["Kafka", topic(), topic("retention.ms: 3600000"), "topics/a/retention.ms=3600000"],
  ["Kafka", topic("retention.ms: '-1'"), topic(), "topics/a/retention.ms=604800000"],
  ["Kafka", topic(), topic("retention.bytes: 1024"), "topics/a/retention.bytes=1024"],
  ["Kafka", topic(), topic("cleanup.policy: compact"), "topics/a/cleanup.policy=compact"],
  ["Kafka", topic("cleanup.policy: compact"), topic(), "topics/a/cleanup.policy=delete"],
  [
    "Kafka",
    topic("cleanup.policy: compact"),
    topic("cleanup.policy: 'compact, delete'"),
    "topics/a/cleanup.policy=compact,delete",
  ],
  ["RabbitMQ", "vhosts: {a: {roles: {}}}", "", "vhosts/a"],
  ["NATS", "", "replicas: 1, jetstream: {enabled: false, size: 1Gi}", "jetstream/streams"],
  ["NATS", "replicas: 3", "", "replicas/count=2"],
  ["OpenBAO", "", "replicas: 3", "replicas/file-storage"],
  ["OpenSearch", "replicas: 5", "", "replicas/count=3"],
  ["Qdrant", "replicas: 2", "", "replicas/count=1"],
  ["Kubernetes", "addons: {gatewayAPI: {enabled: true}}", "", "addons/gatewayAPI"],
  ["Tenant", "etcd: true", "", "etcd/data"],
  ["Tenant", "monitoring: true", "", "monitoring/data"],
  ["Tenant", "seaweedfs: true", "", "seaweedfs/data"],
];

/** The outcome is the field that cannot change in this way. */
const IMPOSSIBLE: Row[] = [
  ["Postgres", "version: v17", "version: v16", "version"],
  ["Postgres", "size: 20Gi", "", "size"],
  ["Postgres", "", "storageClass: local", "storageClass"],
  ["Postgres", "", restoring("source"), "bootstrap.enabled"],
  ["MongoDB", "version: v6", "version: v8", "version"],
  ["MongoDB", mongoRestore("monday"), mongoRestore("tuesday"), "bootstrap"],
  ["Kafka", topic(), topic("", 2), "topics[a].partitions"],
  ["Kafka", topic(), topic("", 3, 2), "topics[a].replicas"],
  ["RabbitMQ", "", "replicas: 1", "replicas"],
  ["Qdrant", "", "size: 20Gi", "size"],
  ["OpenSearch", "", "nodeRoles: {data: false}", "nodeRoles.data"],
  ["FoundationDB", "", "cluster: {version: 7.1.67}", "cluster.version"],
  ["Bucket", "", "locking: true", "locking"],
  ["VMDisk", "", "source: {upload: {}}", "source"],
  ["HTTPCache", "", "size: 5Gi", "size"],
];

/** Near to one of those, but it loses nothing and is carried out. */
const HARMLESS: [string, string, string][] = [
  ["Postgres", `${restoring("source")}, ${databases("a")}`, databases("a", "b")],
  ["Postgres", `${restoring("gone")}, ${databases("a")}`, databases("a")],
  ["Postgres", backup("enabled: true"), backup("enabled: true, retentionPolicy: 2m")],
  ["Postgres", backup("enabled: true"), backup("enabled: true, retentionPolicy: ''")],
  ["Postgres", "", backup("enabled: true, retentionPolicy: 7d")],
  ["Postgres", "version: v16, replicas: 3", "version: v17, size: 20Gi"],
  ["MariaDB", restic("--keep-within=1m"), restic("--keep-within=1y --keep-last=1")],
  ["MongoDB", mongoRestore("monday"), ""],
  ["MongoDB", "sharding: true", "sharding: true, size: 1Gi"],
  ["ClickHouse", "", "replicas: 3, shards: 2"],
  ["Kafka", topic("retention.ms: 3600000"), topic("retention.ms: '3600000'", 6)],
  ["Kafka", topic(), topic("retention.ms: -1")],
  ["Kafka", topic("cleanup.policy: compact"), topic("cleanup.policy: compact, retention.ms: 1")],
  ["Kafka", topic("cleanup.policy: compact"), topic("retention.ms: -1")],
  ["Kafka", topic("cleanup.policy: [compact, delete]"), topic("cleanup.policy: compact")],
  ["Kafka", topic("", 3, 0), topic()],
  ["Kafka", "", topic("retention.ms: 1")],
  ["NATS", "replicas: 3, jetstream: {enabled: false}", "storageClass: local, jetstream: {size: 1Gi}"],
  ["OpenSearch", "", "storageClass: local"],
  ["Redis", "", "size: 5Gi"],
];

export interface JudgedEdit {
  title: string;
  kind: string;
  name: string;
  before: any;
  after: any;
  /** The key in `allowDestroy` that it needs. */
  key?: string;
  /** The path at which it is impossible. */
  path?: string;
}

function editsOf(rows: (Row | [string, string, string])[], prefix: string): (JudgedEdit & { outcome?: string })[] {
  return rows.map(([kind, before, after, outcome], index) => ({
    ...{ title: `${kind} from {${before}} to {${after}}`, kind, name: `${prefix}${index}`, outcome },
    ...{ before: parse(`{${before}}`), after: parse(`{${after}}`) },
  }));
}

export const LOSING_EDITS = editsOf(LOSSES, "l").map((edit) => ({
  ...edit,
  key: `${edit.kind}/${edit.name}/${edit.outcome}`,
}));
export const IMPOSSIBLE_EDITS = editsOf(IMPOSSIBLE, "i").map((edit) => ({ ...edit, path: `spec.${edit.outcome}` }));
export const HARMLESS_EDITS = editsOf(HARMLESS, "h");
