import type { z } from "zod";
import { defineKind, type Rule } from "../kind";
import { atLeast } from "../releases";
import { type TextRule, withFacts } from "../schema/facts";
import { flag, integer, map, object, secretOr, section, text } from "../schema/types";
import { podSize, replicated, sizeOf } from "../sizing/sizes";
import { childOf } from "../../basics/values";
import { external, podFields, storageClass, version, volume } from "./common";
import { checkSchedule, PLACEHOLDER, requireSettings, RESTIC_CLEANUP } from "./common/backup";
import { changed, crossesOne, keysOf, removedUsers, riskIf, risky } from "./common/edits";
import { grantedTo, refuseCollidingGrants, refuseMissingRoles, refuseUndeclaredUsers, roles } from "./common/grants";
import { fewerBackups, resticKeepsLess } from "./common/losses";
import { pinnedVersion, refuseCollidingKeys, requireText } from "./common/rules";
import { atMost, NO_SPACE, PLAIN_YAML } from "./common/text";

const NAME: readonly TextRule[] = [
  {
    forbidden: /[^a-z0-9_.-]|[_.-]$|\.[_.-]|(^|[_-])\.|^$/,
    problem: `becomes part of an object's name; use lower-case letters, digits and inner "_" or "-"`,
  },
  ...PLAIN_YAML,
  atMost(64),
];

const EXPORTER = sizeOf(0.3, 0.5);

const schema = object(podFields("t1.nano"), {
  /** Number of servers, each on a host of its own. Several replicate from one primary. */
  replicas: risky(
    integer(1),
    crossesOne,
    "disrupts",
    "replication is switched, and the Service to write to changes",
  ).default(2),
  /** Size of each server's volume. It can only grow. */
  size: volume("10Gi"),
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. */
  storageClass: storageClass(""),
  /** Publishes the primary on a public address. On 1.4 that needs several replicas. */
  external,
  /** Release series. It cannot be lowered. */
  version: version(
    ["v10.6", "v10.11", "v11.4", "v11.8"],
    "v11.8",
    "the servers restart, and the upgrade cannot be undone",
  ),
  /** Accounts by name. `root` always exists; list it only to choose its password. */
  users: map(
    object({
      /** Leave it out to have one generated, which then never enters a plan or the state. */
      password: withFacts(secretOr("", ...PLAIN_YAML), { sent: "required" }),
      /**
       * Most connections that the account may hold at once. The chart has no default, so constructs send this default.
       */
      maxUserConnections: withFacts(integer(0).default(100), { sent: "required" }),
    }),
    ...NAME,
  ),
  /** Databases by name. Removing or renaming one drops it. */
  databases: map(
    object({
      /** Who may use the database. */
      roles,
    }),
    ...NAME,
  ),
  /** Dumps to S3 with restic. The chart's job reads a Secret that does not exist, so do not rely on it. */
  backup: section({
    /** Runs the job on `schedule`. */
    enabled: flag(false),
    /** Five cron fields, minutes first. */
    schedule: text().default("0 2 * * *"),
    /** Host and bucket of the repository. The default is a placeholder. */
    s3Bucket: text(NO_SPACE).default(PLACEHOLDER.mariadbBucket),
    /** Region of the bucket. */
    s3Region: text(NO_SPACE).default("us-east-1"),
    /** Access key of the bucket. */
    s3AccessKey: secretOr(PLACEHOLDER.accessKey, ...PLAIN_YAML),
    /** Secret key of the bucket. */
    s3SecretKey: secretOr(PLACEHOLDER.secretKey, ...PLAIN_YAML),
    /** The password that encrypts the repository. */
    resticPassword: secretOr(PLACEHOLDER.password, ...PLAIN_YAML),
    /** Flags of `restic forget`, which say what is kept. */
    cleanupStrategy: text().default(RESTIC_CLEANUP),
  }),
});

type MariaDBSpec = z.output<typeof schema>;

const objectName = (name: string): string => name.replaceAll("_", "-");
const accountsOf = ({ users }: MariaDBSpec): string[] => [...new Set([...Object.keys(users), "root"])];
const rootPassword = ({ users }: MariaDBSpec): unknown => childOf(childOf(users, "root"), "password") ?? "";

const rules: readonly Rule<MariaDBSpec>[] = [
  pinnedVersion,
  ({ users }, check) => refuseCollidingKeys(check, "users", users, objectName),
  ({ databases }, check) => refuseCollidingKeys(check, "databases", databases, objectName),
  ({ databases }, check) => refuseMissingRoles(check, databases),
  (spec, check) => refuseUndeclaredUsers(check, "databases", spec.databases, accountsOf(spec)),
  ({ databases }, check) => refuseCollidingGrants(check, "databases", databases, objectName),
  (spec, check) => {
    if (!spec.external || spec.replicas > 1 || atLeast(check.platform, "1.5")) return;
    check.error(["external"], "publishes nothing with one replica before 1.5; remove it, or run several replicas");
  },
  ({ backup }, check) => {
    if (!backup.enabled) return;
    const message =
      "the chart's job reads the root password from a Secret that does not exist; back up another way too";
    check.warn("unreliable-backup", ["backup", "enabled"], message);
    const needed = ["s3AccessKey", "s3SecretKey", "resticPassword", "s3Bucket", "cleanupStrategy"] as const;
    requireSettings(check, ["backup"], backup, needed, "a backup");
    checkSchedule(check, backup.schedule, 5);
  },
  ({ backup }, check) => {
    if (backup.enabled) requireText(check, ["backup", "s3Region"], backup.s3Region, PLAIN_YAML, "with backups");
  },
];

export const mariadb = defineKind({
  kind: "MariaDB",
  plural: "mariadbs",
  prefix: "mariadb-",
  schema,
  takesNull: ["resources", "storageClass", "external", "databases"],
  nameLimits: [
    { longest: 44, consequence: "its pods cannot be labelled" },
    {
      longest: 37,
      consequence: "the CronJob that takes backups cannot be named",
      isCertain: true,
      only: { wording: "with backups", applies: ({ backup }) => backup.enabled },
    },
  ],
  rules,
  data: "its databases and their volumes",
  contents: { databases: keysOf },
  losses: [
    fewerBackups<MariaDBSpec>({
      setting: "cleanupStrategy",
      isPruning: ({ enabled }) => enabled,
      keepsLess: resticKeepsLess,
    }),
  ],
  risks: (before, after) => [
    ...removedUsers("disrupts", "the account is dropped")(before, after).filter(({ path }) => path[1] !== "root"),
    ...riskIf(
      rootPassword(before) !== "" && rootPassword(after) === "",
      "ignored",
      ["users", "root"],
      "root cannot be removed, and keeps its password",
    ),
    ...riskIf(
      rootPassword(after) !== "" && changed(rootPassword(before), rootPassword(after)),
      "ignored",
      ["users", "root", "password"],
      "the server may keep root's old password while the Secret has the new one",
    ),
  ],
  footprint: (spec) => [replicated(spec.replicas, podSize(spec), spec.size), replicated(1, EXPORTER)],
  services: ({ release, spec: { replicas } }) => ({
    primary: { name: replicas > 1 ? `${release}-primary` : release, port: 3306 },
    readOnly: { name: replicas > 1 ? `${release}-secondary` : release, port: 3306 },
  }),
  secrets: ({ release, spec }) => ({
    credentials: { name: `${release}-credentials`, keys: accountsOf(spec), keyedByUser: true },
  }),
  uri: { scheme: "mysql", databases: ({ databases }, user) => grantedTo(databases, user) },
  signIn: { user: "required", databases: "databases" },
  client: {
    variables: ({ url, host, port, user, password, database }) => ({
      ...{ DATABASE_URL: url, MYSQL_HOST: host, MYSQL_TCP_PORT: port },
      ...{ MYSQL_USER: user, MYSQL_PWD: password, MYSQL_DATABASE: database },
    }),
    command: ({ host, port, user = "", database = "" }) => [
      ...["mariadb", `--host=${host}`, `--port=${port}`],
      ...[`--user=${user}`, `--database=${database}`],
    ],
  },
});
