import { defineKind, type Kind, type Rule } from "../kind";
import { podSize, replicated } from "../sizes";
import { childOf } from "../values";
import { quote } from "../wording";
import { checkSchedule, PLACEHOLDER, requireSettings } from "./common/backup";
import { namesOf } from "./common/edits";
import { grantedTo, refuseMissingRoles, refuseUndeclaredUsers } from "./common/grants";
import { pinnedVersion, refuseRepeatedNames } from "./common/rules";
import { type MongoDBSpec, schema } from "./mongodb/schema";

const access: readonly Rule<MongoDBSpec>[] = [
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
      const message = "is generated into a Secret that no tenant role may read; set one";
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
  if (shardingConfig.shards.length === 0) check.error(path, "is empty, so nothing holds data; list a shard");
  refuseRepeatedNames(check, path, shardingConfig.shards);
};

const backups: readonly Rule<MongoDBSpec>[] = [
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
];

export const mongodb: Kind<typeof schema> = defineKind({
  kind: "MongoDB",
  plural: "mongodbs",
  prefix: "mongodb-",
  schema,
  rules: [pinnedVersion, ...access, shards, ...backups],
  data: "its databases and their volumes",
  contents: {
    sharding: (isSharded) => [isSharded ? "sharded-cluster" : "replica-set"],
    shardingConfig: (config) => namesOf(childOf(config, "shards")),
  },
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
});
