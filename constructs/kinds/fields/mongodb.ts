// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";
import type { Secret } from "../../secret";

/** The fields of the spec of a MongoDB. */
export type MongoDBFields = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: MongoDBResources;
  /** CPU and memory limits of each pod, by name. @default "t1.small" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Number of members of the replica set, without `sharding`. @default 3 */
  readonly replicas?: number | IResolvable;
  /** Size of each member's volume, without `sharding`. It can only grow. @default "10Gi" */
  readonly size?: number | string | IResolvable;
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. @default "" */
  readonly storageClass?: string | IResolvable;
  /** Publishes the database on public addresses. @default false */
  readonly external?: boolean | IResolvable;
  /** Major version. Raise it one step at a time; it cannot be lowered. @default "v8" */
  readonly version?: "6" | "7" | "8" | "v6" | "v7" | "v8" | IResolvable;
  /** Runs a sharded cluster in place of one replica set. No data moves when this changes. @default false */
  readonly sharding?: boolean | IResolvable;
  /** The sharded cluster, with `sharding`. @default {} */
  readonly shardingConfig?: MongoDBShardingConfig;
  /** Accounts by name. Each needs a role in some database. @default {} */
  readonly users?: Readonly<Record<string, MongoDBUser>>;
  /** Rights by database. Removing one takes away its grants, and keeps its data. @default {} */
  readonly databases?: Readonly<Record<string, MongoDBDatabase>>;
  /** Backups to S3. @default {} */
  readonly backup?: MongoDBBackup;
  /** Fills the database from a backup, which is read with the settings under `backup`. @default {} */
  readonly bootstrap?: MongoDBBootstrap;
};

/** Limits of each pod, overriding the preset key by key. */
export type MongoDBResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** The sharded cluster, with `sharding`. */
export type MongoDBShardingConfig = {
  /** Number of config servers. @default 3 */
  readonly configServers?: number | IResolvable;
  /** Size of each config server's volume. It can only grow. @default "3Gi" */
  readonly configServerSize?: number | string | IResolvable;
  /** Number of routers. @default 2 */
  readonly mongos?: number | IResolvable;
  /** The shards. Removing or renaming one deletes its data. @default [{"name":"rs0","replicas":3,"size":"10Gi"}] */
  readonly shards?: readonly MongoDBShardingConfigShard[] | IResolvable;
};

/** One entry of `users`. Accounts by name. Each needs a role in some database. */
export type MongoDBUser = {
  /** Generated when left out, into a Secret that no tenant role may read. @default not set */
  readonly password?: Secret;
};

/** One entry of `databases`. Rights by database. Removing one takes away its grants, and keeps its data. */
export type MongoDBDatabase = {
  /** Who may use the database. @default {} */
  readonly roles?: MongoDBDatabaseRoles;
};

/** Backups to S3. */
export type MongoDBBackup = {
  /** Takes backups on `schedule`. @default false */
  readonly enabled?: boolean | IResolvable;
  /** Five cron fields, minutes first. @default "0 2 * * *" */
  readonly schedule?: string | IResolvable;
  /** How many backups are kept. The `d` is dropped, so this is days only on a daily schedule. @default "30d" */
  readonly retentionPolicy?: string | IResolvable;
  /** Bucket and folder, as an `s3://` URL. The default is a placeholder. @default "s3://bucket/path/to/folder/" */
  readonly destinationPath?: string | IResolvable;
  /** URL of the S3 service. The default is a placeholder. @default "http://minio-gateway-service:9000" */
  readonly endpointURL?: string | IResolvable;
  /** Access key of the bucket. @default "" */
  readonly s3AccessKey?: Secret;
  /** Secret key of the bucket. @default "" */
  readonly s3SecretKey?: Secret;
};

/** Fills the database from a backup, which is read with the settings under `backup`. */
export type MongoDBBootstrap = {
  /** Restores the backup once, over any data that is there. @default false */
  readonly enabled?: boolean | IResolvable;
  /** Name of the backup under `destinationPath`. @default "" */
  readonly backupName?: string | IResolvable;
  /** The moment to restore to, as `2025-01-31 12:00:00`; the backup's own when empty. @default "" */
  readonly recoveryTime?: string | IResolvable;
};

/** One entry of `shards`. The shards. Removing or renaming one deletes its data. */
export type MongoDBShardingConfigShard = {
  /** Name of the shard's replica set. */
  readonly name: string | IResolvable;
  /** Number of members. */
  readonly replicas: number | IResolvable;
  /** Size of each member's volume. It can only grow. */
  readonly size: number | string | IResolvable;
};

/** Who may use the database. */
export type MongoDBDatabaseRoles = {
  /** Users with every privilege. @default [] */
  readonly admin?: readonly (string | IResolvable)[] | IResolvable;
  /** Users who may only read. @default [] */
  readonly readonly?: readonly (string | IResolvable)[] | IResolvable;
};
