import { defineKind, type Kind, type Rule } from "../kind";
import { podSize, replicated } from "../sizes";
import { type Fields, isFields } from "../values";
import { quote } from "../wording";
import { type ClickHouseSpec, schema } from "./clickhouse/schema";
import { checkSchedule, refuseBesideSystemBucket, requireSettings } from "./common/backup";
import { warnOfEvenQuorum } from "./common/rules";
import { PLAIN_YAML } from "./common/text";

const KEYS = ["s3AccessKey", "s3SecretKey"] as const;

/** Takes `backup` with or without its defaults. A token may turn out either way, so it does not rule the job out. */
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
    check.error(["backup", "s3PathOverride"], "is refused beside useSystemBucket; remove one of them");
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
    check.each(unquotedKeys(backup), (key) => {
      const broken = PLAIN_YAML.find(({ forbidden }) => forbidden.test(backup[key]));
      if (broken) check.error(["backup", key], `with a schedule, the value ${broken.problem}`);
    });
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

/** Keeps a mistyped count in a live object from becoming millions of keys. */
const MOST_PROTECTED_SHARDS = 1000;

export const clickhouse: Kind<typeof schema> = defineKind({
  kind: "ClickHouse",
  plural: "clickhouses",
  prefix: "clickhouse-",
  schema,
  nameLimits: [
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
});
