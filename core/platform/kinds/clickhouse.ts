import { defineKind, type Kind, type Rule } from "../kind";
import { podSize, replicated } from "../sizing/sizes";
import { type Fields, isFields } from "../../basics/values";
import { quote } from "../../basics/wording";
import { type ClickHouseSpec, schema } from "./clickhouse/schema";
import { checkSchedule, refuseBesideSystemBucket, requireSettings } from "./common/backup";
import { removedUsers } from "./common/edits";
import { fewerBackups, fewerReplicas, resticKeepsLess } from "./common/losses";
import { requireText, warnOfEvenQuorum, warnOfUnread } from "./common/rules";
import { PLAIN_YAML } from "./common/text";

const KEYS = ["s3AccessKey", "s3SecretKey"] as const;

/** Whether the scheduled job may run. `backup` may lack its defaults, and a token counts as "may". */
function maySchedule({ enabled = false, useSystemBucket, schedule = "" }: Fields): boolean {
  return enabled !== false && useSystemBucket !== true && schedule !== "";
}

/** The S3 keys that the chart pastes into YAML unquoted, which it does only for the scheduled job. */
function unquotedKeys(backup: Fields): readonly (typeof KEYS)[number][] {
  return maySchedule(backup) ? KEYS : [];
}

const backups: readonly Rule<ClickHouseSpec>[] = [
  ({ backup }, check) => {
    if (!backup.useSystemBucket) return;
    refuseBesideSystemBucket(check, backup, ["schedule", ...KEYS]);
    if (backup.s3PathOverride === "") return;
    check.error(["backup", "s3PathOverride"], "cannot be set together with useSystemBucket; remove one of them");
  },
  ({ backup }, check) => {
    if (!backup.enabled || backup.useSystemBucket || backup.s3CredentialsSecret.name !== "") return;
    requireSettings(check, ["backup"], backup, [...KEYS, "s3Bucket", "s3Region"], "a backup");
  },
  ({ backup }, check) => {
    if (!maySchedule(backup)) return;
    checkSchedule(check, backup.schedule, 5);
    const needed = [...KEYS, "s3Bucket", "resticPassword", "cleanupStrategy"] as const;
    requireSettings(check, ["backup"], backup, needed, "a scheduled backup");
    check.each([...KEYS, "s3Region"] as const, (key) =>
      requireText(check, ["backup", key], backup[key], PLAIN_YAML, "with a schedule"),
    );
  },
  ({ backup }, check) => {
    if (!backup.enabled) return;
    if (!maySchedule(backup))
      warnOfUnread(check, ["backup"], ["resticPassword", "cleanupStrategy"], "without a schedule");
    const bucket = ["endpoint", ...(maySchedule(backup) ? [] : ["s3Bucket", "s3Region", ...KEYS])];
    const { name, ...keys } = backup.s3CredentialsSecret;
    const secret = ["backup", "s3CredentialsSecret"];
    if (backup.useSystemBucket) {
      warnOfUnread(check, ["backup"], bucket, "when useSystemBucket is on");
      warnOfUnread(check, secret, ["name", ...Object.keys(keys)], "when useSystemBucket is on");
    } else if (name === "") warnOfUnread(check, secret, Object.keys(keys), "without the Secret's name");
    else warnOfUnread(check, ["backup"], bucket, "when s3CredentialsSecret is set");
  },
];

const rules: readonly Rule<ClickHouseSpec>[] = [
  ({ storageClass }, check) => {
    if (storageClass !== "")
      check.error(["storageClass"], `${quote(storageClass)} is never read by the chart; remove it`);
  },
  ({ clickhouseKeeper: keeper }, check) => {
    if (keeper.enabled) warnOfEvenQuorum(check, ["clickhouseKeeper", "replicas"], keeper.replicas);
  },
  (spec, check) => {
    if (spec.clickhouseKeeper.enabled || spec.replicas === 1) return;
    const message = `${spec.replicas} replicas cannot replicate without Keeper; enable it, or write replicas: 1`;
    check.error(["clickhouseKeeper", "enabled"], message);
  },
  ({ resources, clickhouseKeeper: keeper }, check) => {
    if (!keeper.enabled || Object.keys(resources).length === 0 || keeper.resourcesPreset === "t1.micro") return;
    const message = "is overridden by the top-level resources; size the servers with resourcesPreset instead";
    check.warn("no-effect", ["clickhouseKeeper", "resourcesPreset"], message);
  },
  ...backups,
];

/** A cap, so that a mistyped shard count in a live object cannot produce millions of keys. */
const MOST_PROTECTED_SHARDS = 1000;

export const clickhouse: Kind<typeof schema, "ClickHouse"> = defineKind({
  kind: "ClickHouse",
  plural: "clickhouses",
  prefix: "clickhouse-",
  schema,
  takesNull: [
    ...["resources", "storageClass", "backup.s3CredentialsSecret.accessKeyIDKey"],
    ...["backup.s3CredentialsSecret.bucketKey", "backup.s3CredentialsSecret.endpointKey"],
    ...["backup.s3CredentialsSecret.regionKey", "backup.s3CredentialsSecret.secretAccessKeyKey"],
    ...["backup.s3PathOverride", "backup.schedule", "backup.useSystemBucket"],
  ],
  nameLimits: [
    {
      longest: 34,
      consequence: "the CronJob that takes backups cannot be named",
      isCertain: true,
      only: { wording: "with a backup schedule", applies: ({ backup }) => maySchedule(backup) },
    },
    { longest: 20, consequence: "the operator's StatefulSets and volumes cannot be named" },
    {
      longest: 15,
      consequence: "Keeper's StatefulSets and volumes cannot be named",
      only: { wording: "with Keeper", applies: ({ clickhouseKeeper }) => clickhouseKeeper.enabled },
    },
  ],
  rules,
  data: "its tables and their volumes",
  secretRules: ({ backup }) =>
    (isFields(backup) ? unquotedKeys(backup) : []).map((key) => ({ path: ["backup", key], text: PLAIN_YAML })),
  contents: {
    // Numbered from 0, as the operator names them.
    shards: (count) => Array.from({ length: Math.min(count, MOST_PROTECTED_SHARDS) }, (_, index) => String(index)),
  },
  losses: [
    fewerReplicas("tables that are not replicated lose what the removed copies hold"),
    fewerBackups({ setting: "cleanupStrategy", isPruning: maySchedule, keepsLess: resticKeepsLess }),
  ],
  unread: ({ clickhouseKeeper }) => (clickhouseKeeper.enabled ? [] : [["clickhouseKeeper"]]),
  risks: removedUsers("disrupts", "the account is removed; its tables stay"),
  footprint: (spec) => {
    const keeper = { ...spec.clickhouseKeeper, resources: spec.resources };
    return [
      replicated(spec.shards * spec.replicas, podSize(spec), spec.size, spec.logStorageSize),
      replicated(keeper.enabled ? keeper.replicas : 0, podSize(keeper), keeper.size),
    ];
  },
  services: ({ release }) => ({
    primary: { name: `chendpoint-${release}`, port: 9000 },
    http: { name: `chendpoint-${release}`, port: 8123 },
  }),
  secrets: ({ release, spec }) => ({
    credentials: { name: `${release}-credentials`, keys: [...Object.keys(spec.users), "backup"], keyedByUser: true },
  }),
  uri: { scheme: "clickhouse" },
  signIn: { user: "required" },
  client: {
    variables: ({ url, host, port, user, password }) => ({
      ...{ CLICKHOUSE_URL: url, CLICKHOUSE_HOST: host, CLICKHOUSE_PORT: port },
      ...{ CLICKHOUSE_USER: user, CLICKHOUSE_PASSWORD: password },
    }),
    command: ({ host, port }) => ["clickhouse-client", "--host", host, "--port", port],
  },
});
