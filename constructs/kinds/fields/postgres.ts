// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";
import type { Secret } from "../../secret";

/** The fields of the spec of a Postgres. */
export type PostgresFields = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: PostgresResources;
  /** CPU and memory limits of each pod, by name. @default "t1.micro" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Number of instances: one primary, and the rest standbys. @default 2 */
  readonly replicas?: number | IResolvable;
  /** Size of each instance's volume. It can only grow. @default "10Gi" */
  readonly size?: number | string | IResolvable;
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. @default "" */
  readonly storageClass?: string | IResolvable;
  /** Publishes the primary on a public address. @default false */
  readonly external?: boolean | IResolvable;
  /** Major version. Raising it is an offline upgrade with no way back. @default "v18" */
  readonly version?: "13" | "14" | "15" | "16" | "17" | "18" | "v13" | "v14" | "v15" | "v16" | "v17" | "v18" | IResolvable;
  /** Certificate settings. TLS itself is always on. @default {} @since Cozystack 1.5 */
  readonly tls?: PostgresTls;
  /** Server settings. @default {} */
  readonly postgresql?: PostgresPostgresql;
  /** Synchronous replication. @default {} */
  readonly quorum?: PostgresQuorum;
  /** Login roles by name. A deploy locks out a user that you remove. @default {} */
  readonly users?: Readonly<Record<string, PostgresUser>>;
  /** Databases by name. Removing or renaming one drops it. @default {} */
  readonly databases?: Readonly<Record<string, PostgresDatabase>>;
  /** Backups to S3. @default {} */
  readonly backup?: PostgresBackup;
  /** Creates the database from a backup, which is read with the settings under `backup`. @default {} */
  readonly bootstrap?: PostgresBootstrap;
};

/** Limits of each pod, overriding the preset key by key. */
export type PostgresResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** Certificate settings. TLS itself is always on. */
export type PostgresTls = {
  /** Adds the external host to the server's certificate. Follows `external` when left out. @default not set */
  readonly enabled?: boolean | IResolvable;
};

/** Server settings. */
export type PostgresPostgresql = {
  /** Entries of postgresql.conf. Write booleans as `"on"` or `"off"`. @default {"max_connections":"100"} */
  readonly parameters?: Readonly<Record<string, number | string | IResolvable>>;
};

/** Synchronous replication. */
export type PostgresQuorum = {
  /** Fewest standbys that must confirm a commit. @default 0 */
  readonly minSyncReplicas?: number | IResolvable;
  /** Most standbys that confirm a commit; fewer than `replicas`. @default 0 */
  readonly maxSyncReplicas?: number | IResolvable;
};

/** One entry of `users`. Login roles by name. A deploy locks out a user that you remove. */
export type PostgresUser = {
  /** Leave it out to have one generated, which then never enters a plan or the state. @default not set */
  readonly password?: Secret;
  /** Lets the user open replication connections. Off when left out. @default not set */
  readonly replication?: boolean | IResolvable;
};

/** One entry of `databases`. Databases by name. Removing or renaming one drops it. */
export type PostgresDatabase = {
  /** Who may use the database. A new table is closed to the other users until the next change of the spec. @default {} */
  readonly roles?: PostgresDatabaseRoles;
  /** Extensions to create. One that is removed from the list stays installed. @default [] */
  readonly extensions?: readonly (string | IResolvable)[] | IResolvable;
};

/** Backups to S3. */
export type PostgresBackup = {
  /** Archives WAL, and takes base backups on `schedule`. @default false */
  readonly enabled?: boolean | IResolvable;
  /** Uses the cloud's own bucket and keys in place of the settings here. @default false @since Cozystack 1.5 */
  readonly useSystemBucket?: boolean | IResolvable;
  /** When base backups are taken: six cron fields, seconds first. Left empty, only WAL is archived. @default "" */
  readonly schedule?: string | IResolvable;
  /** How long backups are kept, in days, weeks or months: `"30d"`, `"4w"`, `"6m"`. @default "30d" */
  readonly retentionPolicy?: string | IResolvable;
  /** Bucket and folder, as an `s3://` URL. The default is a placeholder. @default "s3://bucket/path/to/folder/" */
  readonly destinationPath?: string | IResolvable;
  /** URL of the S3 service. The default is a placeholder. @default "http://minio-gateway-service:9000" */
  readonly endpointURL?: string | IResolvable;
  /** A Secret with the CA of the S3 service. Tenants cannot create Secrets, so it must be one that the platform made. @default {} */
  readonly endpointCA?: PostgresBackupEndpointCA;
  /** Access key of the bucket. @default ""; on 1.4, "<your-access-key>" */
  readonly s3AccessKey?: Secret;
  /** Secret key of the bucket. @default ""; on 1.4, "<your-secret-key>" */
  readonly s3SecretKey?: Secret;
  /** A Secret that the platform made, such as a Bucket's, in place of the two keys. @default {} */
  readonly s3CredentialsSecret?: PostgresBackupS3CredentialsSecret;
};

/** Creates the database from a backup, which is read with the settings under `backup`. */
export type PostgresBootstrap = {
  /** Restores instead of starting empty. `users` and `databases` are not applied while it is on. @default false */
  readonly enabled?: boolean | IResolvable;
  /** Release name of the database that was backed up: `postgres-` and its name. @default "" */
  readonly oldName?: string | IResolvable;
  /** The moment to restore to, in RFC 3339; the latest when empty. @default "" */
  readonly recoveryTime?: string | IResolvable;
  /** The backup's folder under `destinationPath`; `oldName` when empty. @default "" */
  readonly serverName?: string | IResolvable;
};

/** Who may use the database. A new table is closed to the other users until the next change of the spec. */
export type PostgresDatabaseRoles = {
  /** Users with every privilege. @default [] */
  readonly admin?: readonly (string | IResolvable)[] | IResolvable;
  /** Users who may only read. @default [] */
  readonly readonly?: readonly (string | IResolvable)[] | IResolvable;
};

/** A Secret with the CA of the S3 service. Tenants cannot create Secrets, so it must be one that the platform made. */
export type PostgresBackupEndpointCA = {
  /** Name of the Secret. @default "" */
  readonly name?: string | IResolvable;
  /** Key of the certificate; `ca.crt` when empty. @default "" */
  readonly key?: string | IResolvable;
};

/** A Secret that the platform made, such as a Bucket's, in place of the two keys. */
export type PostgresBackupS3CredentialsSecret = {
  /** Name of the Secret. @default "" */
  readonly name?: string | IResolvable;
  /** Key that holds the access key; `AWS_ACCESS_KEY_ID` when empty. @default "" */
  readonly accessKeyIDKey?: string | IResolvable;
  /** Key that holds the secret key; `AWS_SECRET_ACCESS_KEY` when empty. @default "" */
  readonly secretAccessKeyKey?: string | IResolvable;
};
