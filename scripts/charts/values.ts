import type { Path } from "../../core/basics/values";
import type { Schema } from "./source";

// The values that are tried in a field. They are chosen by the chart's schema and the field's name, not by our model.

/** Text that no chart changes or refuses for its characters. Other text is compared with it. */
export const PLAIN_TEXT = "probe";

const NAMES = ["a", "Upper", "a_b", "a.b", "a-b", "-a", "a-", ".a", "a..b", "a/b", "9a", "a@b.c", "é"];
const LENGTHS = [45, 63, 64, 240, 254].map((length) => "x".repeat(length));
const OTHER_TYPES = [
  "417",
  "007",
  "0x1f",
  "1e3",
  "1.5",
  "1_000",
  "12:30",
  "2024-01-31",
  "no",
  "y",
  "TRUE",
  "null",
  "~",
];
const YAML_SYNTAX = ["a: b", "a:", "a #b", "#a", "*a", "&a", "!a", "@a", "|", "[a]", "{a}", "- a", "-", "<<", "="];
const QUOTES = ["'a", "a'b", '"a', 'a"b', "a\\b", "$(a)"];
const SPACES = ["", " ", "a b", " a", "a ", "a\tb", "\ta"];
const LINES = ["a\nb", "a\n", " a\nb\n", "  a\n b", "  a\n  b\n", "a\n---\nb", "a\rb", "a\r\nb"];
const UNUSUAL = ["a\u2028b", "a\u0085b", "a\u0007b", "a\ufffeb"];

export const ODD_TEXTS = [
  ...NAMES,
  ...LENGTHS,
  ...OTHER_TYPES,
  ...YAML_SYNTAX,
  ...QUOTES,
  ...SPACES,
  ...LINES,
  ...UNUSUAL,
];

const SCHEDULES = [
  ...["0 2 * * *", "0 0 2 * * *", "0 2 * *", "59 23 31 12 6", "60 2 * * *", "0 24 * * *", "0 2 0 * *", "0 2 32 * *"],
  ...["0 2 * 0 *", "0 2 * 13 *", "0 2 * * 7", "0 2 * JAN mon-fri", "0 2 * * monday", "*/15 * * * *", "*/0 * * * *"],
  ...["5-1 * * * *", "1,2-4/2 * ? * *", "1/2/3 * * * *", "1-2-3 * * * *", "1,,2 * * * *", "0 2 L * *", " 0  2 * * * "],
  ...["0 2\t* * *", "0 2\n* * *", "@daily", "@reboot", "@every 1h30m", "@every 1d", "@every 5", "TZ=UTC 0 2 * * *"],
];
const URLS = ["s3://dumps", "s3://dumps/a/b/", "s3://1/", "s3://dumps/no", "s3://", "gs://dumps/a/", "dumps/a"];
const ENDPOINTS = ["https://s3.example.com", "http://192.0.2.1:9000/", "s3.example.com", "ftp://example.com/a"];
const ADDRESSES = [
  ...["192.0.2.1", "192.0.2.256", "192.0.2.01", "2001:db8::1", "::ffff:192.0.2.1", "127.0.0.1", "0.0.0.0", "::"],
  ...["169.254.0.1", "224.0.0.1", "fe80::1", "10.1.0.0/24", "10.1.0.1/33", "fd00::/64", "a.example.com:80"],
];
const AMOUNTS = ["0", "0m", "1", "100m", "0.5", "8", "256Mi", "1.5Gi", "1e9", "1G", "64Gi", "5%", "0%", "50%", "101%"];

/** Values that mean something in a field, by the end of its path. */
const TEXTS_BY_PATH: readonly (readonly [RegExp, readonly string[]])[] = [
  [/schedule$/, SCHEDULES],
  [/destinationPath$/, URLS],
  [/(URL|url|endpoint)$/, ENDPOINTS],
  [/(cidr|IP|(IPs|endpoints|whitelist)\.\d+)$/, ADDRESSES],
  [/kubelet\.\w+$|maxUnhealthy$/, AMOUNTS],
  [/(Timeout|retentionPolicy)$/, ["10m", "1h30m", "90d", "4w", "0d", "90"]],
  [/instanceType$/, ["u1.nano", "u1.micro", "u1.2xmedium", "cx1.large", "m1.large", "u1.huge"]],
  [/instanceProfile$/, ["alpine", "windows.11", "plan9"]],
  [/talos\.version$/, ["v1.13.0", "v1.12.4", "v1.11.1", "v1.10.0", "v1.14.0", "1.13.6", "v1.13"]],
  [/(host|hosts\.\d+)$/, ["shop.example.com", "*.example.com", "example.com.", "192.0.2.1", `${"x".repeat(64)}.org`]],
  [/recoveryTime$/, ["2025-01-31T12:00:00Z", "2025-01-31 12:00:00"]],
  [/extraArgs\.\d+$/, ["--v=2", "--oidc-issuer-url=https://example.com", "--authentication-config=/a"]],
];

const QUOTA_KEYS = [
  ...["cpu", "memory", "storage", "ephemeral-storage", "requests.cpu", "limits.memory", "requests.storage", "limits"],
  ...["requests", "pods", "services", "services.loadbalancers", "services.nodeports", "services.clusterip", "secrets"],
  ...["configmaps", "persistentvolumeclaims", "replicationcontrollers", "resourcequotas", "count/pods"],
  ...["count/jobs.batch", "nvidia.com/gpu", "requests.nvidia.com/gpu", "hugepages-2Mi"],
  "local.storageclass.storage.k8s.io/requests.storage",
];

const KEYS_BY_PATH: readonly (readonly [RegExp, readonly string[]])[] = [
  [/resourceQuotas$/, QUOTA_KEYS],
  [/users$/, ["admin", "root", "postgres", "app", "backup", "default", "s3Sink"]],
  [/parameters$/, ["archive_command", "Shared_Preload_Libraries", "pg_stat_statements.max"]],
  [/nodeGroups$/, ["md0", ...[30, 35, 40, 47, 48].map((length) => "g".repeat(length))]],
];

const matching = (table: typeof TEXTS_BY_PATH, path: Path): string[] =>
  table.flatMap(([pattern, values]) => (pattern.test(path.join(".")) ? values : []));

export const meaningfulTexts = (path: Path): string[] => matching(TEXTS_BY_PATH, path);
export const meaningfulKeys = (path: Path): string[] => matching(KEYS_BY_PATH, path);

const SMALL_INTEGERS = [-2, -1, 0, 1, 2, 3];
const LARGE_INTEGERS = [65535, 65536, 1_000_000, 2 ** 31];

/** Some charts loop over their pods, and a count of millions would have Helm fill the machine's memory. */
export function integersAt(path: Path): number[] {
  return /(replicas|shards)$/.test(path.join(".")) ? SMALL_INTEGERS : [...SMALL_INTEGERS, ...LARGE_INTEGERS];
}

export const QUANTITIES = [
  ...[0, 1, 2, -1, 0.5, 2 ** 30, "0", "2", "500m", "1500m", "0.5", "100u", "512Mi", "1.5Gi", "1Ti", "1G", "1e9"],
  ...["+1Gi", "-1Gi", "1gi", "1GB", ""],
];

export const WRONG_TYPES = ["text", 1, 1.5, true, [], {}];

export const isQuantity = (schema: Schema): boolean => schema.anyOf !== undefined;

/** Two ordinary values of a field that holds one value. If both give the same objects, the chart ignores the field. */
export function ordinaryValues(schema: Schema, path: Path): readonly unknown[] {
  if (schema.enum) return [schema.enum.at(-1), schema.enum[0]];
  if (isQuantity(schema)) return /(cpu|sockets)$/.test(path.join(".")) ? [4, 6] : ["24Gi", "28Gi"];
  if (path.at(-1) === "retentionPolicy") return ["5d", "7d"];
  if (schema.type === "boolean") return [true, false];
  if (schema.type === "integer") return [5, 7];
  return schema.type === "string" ? [PLAIN_TEXT, "other"] : [];
}

/** The least that the schema takes. */
export function sampleOf(schema: Schema, path: Path): unknown {
  if (schema.default !== undefined) return schema.default;
  if (schema.type === "array") return [];
  if (schema.type !== "object") return ordinaryValues(schema, path)[1];
  const entries = (schema.required ?? []).map((key) => [key, sampleOf(schema.properties?.[key] ?? {}, [...path, key])]);
  return Object.fromEntries(entries);
}
