import { defineKind, type Kind, type Rule } from "../kind";
import { LOCK_MARK } from "../lock-out";
import type { LossRule } from "../risk";
import { podSize, replicated } from "../sizing/sizes";
import { childOf } from "../../basics/values";
import { quote } from "../../basics/wording";
import { checkSchedule, PLACEHOLDER, requireSettings } from "./common/backup";
import { changed, namesOf, removedUsers, riskIf, turnedOn } from "./common/edits";
import { grantedTo, refuseMissingRoles, refuseUndeclaredUsers } from "./common/grants";
import { fewerBackups, isShorter, lossIf } from "./common/losses";
import { pinnedVersion, refuseLongKeys, refuseRepeatedNames, requireText, warnOfUnread } from "./common/rules";
import { PLAIN_YAML } from "./common/text";
import { type MongoDBSpec, schema } from "./mongodb/schema";
import { redirectsTo } from "./common/tunnels";

const access: readonly Rule<MongoDBSpec>[] = [
  ({ users }, check) => refuseLongKeys(check, "users", users, (user) => `mongodb-${check.name}-user-${user}`),
  ({ users, databases }, check) => refuseUndeclaredUsers(check, "databases", databases, Object.keys(users)),
  ({ users, databases }, check) => {
    if (Object.keys(users).length > 0) refuseMissingRoles(check, databases);
  },
  ({ users, databases }, check) => {
    for (const user of Object.keys(users).filter((name) => grantedTo(databases, name).length === 0)) {
      check.error(
        ["users", user],
        `${quote(user)} has no role, which the chart refuses; list it in a database's roles`,
      );
    }
  },
  ({ users }, check) =>
    check.each(users, ({ password }, user) => {
      if (password) return;
      const message = "is generated into a Secret that no tenant role may read; set a password";
      check.warn("unreadable-password", ["users", user, "password"], message);
    }),
];

const shards: Rule<MongoDBSpec> = ({ sharding, shardingConfig }, check) => {
  const path = ["shardingConfig", "shards"];
  if (!sharding) {
    if (shardingConfig.shards.length > 1)
      check.warn("no-effect", path, "is not read without sharding; set sharding: true");
    return;
  }
  warnOfUnread(check, [], ["replicas", "size"], "with sharding, where each shard has its own");
  if (shardingConfig.shards.length === 0) check.error(path, "is empty, so nothing holds data; list a shard");
  refuseRepeatedNames(check, path, shardingConfig.shards);
};

/** The chart takes `s3://` off the path, and pastes the bucket and the folder into YAML one by one. */
const destination: Rule<MongoDBSpec> = ({ backup: { enabled, destinationPath } }, check) => {
  if (!enabled) return;
  const path = ["backup", "destinationPath"];
  const [bucket = "", ...folders] = destinationPath.replace(/^s3:\/\//, "").split("/");
  if (destinationPath !== "" && (bucket === "" || bucket.endsWith(":"))) {
    check.error(path, `${quote(destinationPath)} is not a bucket in S3; write one such as "s3://bucket/folder/"`);
  }
  requireText(check, path, bucket, PLAIN_YAML, `as the bucket ${quote(bucket)}`);
  requireText(check, path, folders.join("/"), PLAIN_YAML, `as the folder ${quote(folders.join("/"))}`);
};

const backups: readonly Rule<MongoDBSpec>[] = [
  destination,
  ({ backup, bootstrap }, check) => {
    if (!backup.enabled && !bootstrap.enabled) return;
    const purpose = bootstrap.enabled ? "a restore" : "a backup";
    requireSettings(check, ["backup"], backup, ["s3AccessKey", "s3SecretKey", "destinationPath"], purpose);
    // A backup takes an empty URL for Amazon's S3.
    if (bootstrap.enabled || backup.endpointURL === PLACEHOLDER.endpointURL) {
      requireSettings(check, ["backup"], backup, ["endpointURL"], purpose);
    }
  },
  ({ backup }, check) => {
    if (backup.enabled) checkSchedule(check, backup.schedule, 5);
  },
  ({ bootstrap }, check) => {
    if (bootstrap.enabled) requireSettings(check, ["bootstrap"], bootstrap, ["backupName"], "a restore");
  },
  ({ bootstrap: { enabled, backupName } }, check) => {
    // It ends the unquoted URL of the backup.
    if (enabled) requireText(check, ["bootstrap", "backupName"], `/${backupName}`, PLAIN_YAML, "in a restore");
  },
];

const restore: LossRule<MongoDBSpec> = {
  field: "bootstrap",
  form: "backupName=<backup>",
  meaning: "Switching `bootstrap` on, which restores that backup over the live data.",
  find: (before, { bootstrap: { enabled, backupName } }) =>
    lossIf(
      turnedOn(before.bootstrap.enabled, enabled),
      `backupName=${backupName}`,
      ["bootstrap", "enabled"],
      "the backup is restored over the data that is there",
    ),
};

export const mongodb: Kind<typeof schema, "MongoDB"> = defineKind({
  kind: "MongoDB",
  plural: "mongodbs",
  prefix: "mongodb-",
  schema,
  takesNull: [
    ...["resources", "storageClass", "external", "sharding", "users", "databases", "backup.s3AccessKey"],
    ...["backup.s3SecretKey", "bootstrap.recoveryTime"],
  ],
  rules: [pinnedVersion, ...access, shards, ...backups],
  data: "its databases and their volumes",
  contents: {
    sharding: (isSharded) => [isSharded ? "sharded-cluster" : "replica-set"],
    shardingConfig: (config) => namesOf(childOf(config, "shards")),
  },
  losses: [
    restore,
    fewerBackups({
      setting: "retentionPolicy",
      isPruning: ({ enabled }) => enabled,
      keepsLess: isShorter,
    }),
  ],
  unread: ({ sharding }) => [[sharding ? "size" : "shardingConfig"]],
  risks: (before, after) => [
    ...removedUsers("disrupts", "the account stays, and gets a random password; check that the old one fails")(
      before,
      after,
    ),
    ...riskIf(
      before.bootstrap.enabled && after.bootstrap.enabled && changed(before.bootstrap, after.bootstrap),
      "impossible",
      ["bootstrap"],
      "the restore runs only once; deploy with bootstrap off, and then switch it on again",
    ),
  ],
  footprint: (spec) => {
    const [size, config] = [podSize(spec), spec.shardingConfig];
    if (!spec.sharding) return [replicated(spec.replicas, size, spec.size)];
    return [
      ...config.shards.map((shard) => replicated(shard.replicas, size, shard.size)),
      replicated(config.configServers, size, config.configServerSize),
      replicated(config.mongos, size),
    ];
  },
  services: ({ release, spec }) => ({
    primary: { name: `${release}-${spec.sharding ? "mongos" : "rs0"}`, port: 27017 },
  }),
  secrets: ({ release }) => ({
    credentials: { name: `${release}-credentials`, keys: ["username", "password", "host", "port", "uri"] },
  }),
  uri: { scheme: "mongodb" },
  secretsFilled:
    "the platform fills the Secret only at the next Helm upgrade, so waiting does not help: once the MongoDB is ready, deploy any change to its spec, such as a new user",
  // A user is required, since the administrator's password is empty after a first deploy. All users are in `admin`.
  signIn: {
    user: "required",
    databases: "databases",
    hidesPasswords: true,
    query: ({ sharding }) => (sharding ? "?authSource=admin" : "?authSource=admin&replicaSet=rs0"),
  },
  // The operator creates and updates users, and never drops one.
  lockOut: { password: (hex) => LOCK_MARK + hex, settleSeconds: 30 },
  client: { variables: ({ url }) => ({ MONGODB_URI: url }) },
  noTunnel: ({ sharding }) => (sharding ? undefined : redirectsTo("the replica set's primary")),
});
