// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";
import type { Secret } from "../../secret";

/** The fields of the spec of a ClickHouse. */
export type ClickHouseFields = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: ClickHouseResources;
  /** CPU and memory limits of each pod, by name. @default "t1.small" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Copies of each shard. Every copy of every shard needs a host of its own. @default 2 */
  readonly replicas?: number | IResolvable;
  /** Number of shards. Fewer deletes the last ones' data, and more moves none to the new ones. @default 1 */
  readonly shards?: number | IResolvable;
  /** Size of each server's data volume. It can only grow. @default "10Gi" */
  readonly size?: number | string | IResolvable;
  /** Never read: the volumes get the cloud's default class. @default "" */
  readonly storageClass?: string | IResolvable;
  /** Size of each server's log volume. It can only grow. @default "2Gi" */
  readonly logStorageSize?: number | string | IResolvable;
  /** Days for which the query logs are kept. @default 15 */
  readonly logTTL?: number | IResolvable;
  /** Accounts by name. @default {} */
  readonly users?: Readonly<Record<string, ClickHouseUser>>;
  /** Backups to S3. @default {} */
  readonly backup?: ClickHouseBackup;
  /** ClickHouse Keeper, through which copies replicate. @default {} */
  readonly clickhouseKeeper?: ClickHouseClickhouseKeeper;
};

/** Limits of each pod, overriding the preset key by key. */
export type ClickHouseResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** One entry of `users`. Accounts by name. */
export type ClickHouseUser = {
  /** Leave it out to have one generated, which then never enters a plan or the state. @default not set */
  readonly password?: Secret;
  /** Lets the user only read. Off when left out. @default not set */
  readonly readonly?: boolean | IResolvable;
};

/** Backups to S3. */
export type ClickHouseBackup = {
  /** Runs the backup agent beside each server. @default false */
  readonly enabled?: boolean | IResolvable;
  /** Uses the cloud's own bucket and keys in place of the settings here. @default false @since Cozystack 1.5 */
  readonly useSystemBucket?: boolean | IResolvable;
  /** The bucket. The default is a placeholder. @default "s3.example.org/clickhouse-backups" */
  readonly s3Bucket?: string | IResolvable;
  /** Region of the bucket. @default "us-east-1" */
  readonly s3Region?: string | IResolvable;
  /** URL of the S3 service; Amazon's when empty. @default "" */
  readonly endpoint?: string | IResolvable;
  /** Folder in the bucket; the release's name when empty. Set it to restore another database's backups. @default "" */
  readonly s3PathOverride?: string | IResolvable;
  /** Access key of the bucket. With `schedule`, it has the character rules of `resticPassword`. @default "<your-access-key>" */
  readonly s3AccessKey?: Secret;
  /** Secret key of the bucket. With `schedule`, it has the character rules of `resticPassword`. @default "<your-secret-key>" */
  readonly s3SecretKey?: Secret;
  /** A Secret that the platform made, in place of the bucket's settings and keys. @default {} */
  readonly s3CredentialsSecret?: ClickHouseBackupS3CredentialsSecret;
  /** When the chart's older restic job runs: five cron fields, minutes first. Never when empty. @default "" */
  readonly schedule?: string | IResolvable;
  /** The password that encrypts the restic repository, with `schedule`. @default "<password>" */
  readonly resticPassword?: Secret;
  /** Flags of `restic forget`, which say what is kept, with `schedule`. @default "--keep-last=3 --keep-daily=3 --keep-within-weekly=1m" */
  readonly cleanupStrategy?: string | IResolvable;
};

/** ClickHouse Keeper, through which copies replicate. */
export type ClickHouseClickhouseKeeper = {
  /** Runs Keeper, which is needed if `replicas` is more than 1. @default true */
  readonly enabled?: boolean | IResolvable;
  /** Number of Keeper pods. Use an odd number. @default 3 */
  readonly replicas?: number | IResolvable;
  /** Size of each Keeper pod. The top-level `resources` overrides this preset too. @default "t1.micro" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Size of each Keeper pod's volume. It can only grow. @default "1Gi" */
  readonly size?: number | string | IResolvable;
};

/** A Secret that the platform made, in place of the bucket's settings and keys. */
export type ClickHouseBackupS3CredentialsSecret = {
  /** Name of the Secret. @default "" */
  readonly name?: string | IResolvable;
  /** Key that holds the bucket; `bucketName` when empty. @default "" */
  readonly bucketKey?: string | IResolvable;
  /** Key that holds the URL; `endpoint` when empty. @default "" */
  readonly endpointKey?: string | IResolvable;
  /** Key that holds the region; `region` when empty. @default "" */
  readonly regionKey?: string | IResolvable;
  /** Key that holds the access key; `accessKey` when empty. @default "" */
  readonly accessKeyIDKey?: string | IResolvable;
  /** Key that holds the secret key; `secretKey` when empty. @default "" */
  readonly secretAccessKeyKey?: string | IResolvable;
};
