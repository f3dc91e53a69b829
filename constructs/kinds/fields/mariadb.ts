// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";
import type { Secret } from "../../secret";

/** The fields of the spec of a MariaDB. */
export type MariaDBFields = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: MariaDBResources;
  /** CPU and memory limits of each pod, by name. @default "t1.nano" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Number of servers, each on a host of its own. Several replicate from one primary. @default 2 */
  readonly replicas?: number | IResolvable;
  /** Size of each server's volume. It can only grow. @default "10Gi" */
  readonly size?: number | string | IResolvable;
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. @default "" */
  readonly storageClass?: string | IResolvable;
  /** Publishes the primary on a public address. On 1.4 that needs several replicas. @default false */
  readonly external?: boolean | IResolvable;
  /** Release series. It cannot be lowered. @default "v11.8" */
  readonly version?: "10.6" | "10.11" | "11.4" | "11.8" | "v10.6" | "v10.11" | "v11.4" | "v11.8" | `10.6.${number}` | `10.11.${number}` | `11.4.${number}` | `11.8.${number}` | `v10.6.${number}` | `v10.11.${number}` | `v11.4.${number}` | `v11.8.${number}` | IResolvable;
  /** Accounts by name. `root` always exists; list it only to choose its password. @default {} */
  readonly users?: Readonly<Record<string, MariaDBUser>>;
  /** Databases by name. Removing or renaming one drops it. @default {} */
  readonly databases?: Readonly<Record<string, MariaDBDatabase>>;
  /** Dumps to S3 with restic. The chart's job reads a Secret that does not exist, so do not rely on it. @default {} */
  readonly backup?: MariaDBBackup;
};

/** Limits of each pod, overriding the preset key by key. */
export type MariaDBResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** One entry of `users`. Accounts by name. `root` always exists; list it only to choose its password. */
export type MariaDBUser = {
  /** Leave it out to have one generated, which then never enters a plan or the state. @default "" */
  readonly password?: Secret;
  /** Most connections that the account may hold at once. The chart has no default, so constructs send this default. @default 100 */
  readonly maxUserConnections?: number | IResolvable;
};

/** One entry of `databases`. Databases by name. Removing or renaming one drops it. */
export type MariaDBDatabase = {
  /** Who may use the database. @default {} */
  readonly roles?: MariaDBDatabaseRoles;
};

/** Dumps to S3 with restic. The chart's job reads a Secret that does not exist, so do not rely on it. */
export type MariaDBBackup = {
  /** Runs the job on `schedule`. @default false */
  readonly enabled?: boolean | IResolvable;
  /** Five cron fields, minutes first. @default "0 2 * * *" */
  readonly schedule?: string | IResolvable;
  /** Host and bucket of the repository. The default is a placeholder. @default "s3.example.org/mariadb-backups" */
  readonly s3Bucket?: string | IResolvable;
  /** Region of the bucket. @default "us-east-1" */
  readonly s3Region?: string | IResolvable;
  /** Access key of the bucket. @default "<your-access-key>" */
  readonly s3AccessKey?: Secret;
  /** Secret key of the bucket. @default "<your-secret-key>" */
  readonly s3SecretKey?: Secret;
  /** The password that encrypts the repository. @default "<password>" */
  readonly resticPassword?: Secret;
  /** Flags of `restic forget`, which say what is kept. @default "--keep-last=3 --keep-daily=3 --keep-within-weekly=1m" */
  readonly cleanupStrategy?: string | IResolvable;
};

/** Who may use the database. */
export type MariaDBDatabaseRoles = {
  /** Users with every privilege. @default [] */
  readonly admin?: readonly (string | IResolvable)[] | IResolvable;
  /** Users who may only read. @default [] */
  readonly readonly?: readonly (string | IResolvable)[] | IResolvable;
};
