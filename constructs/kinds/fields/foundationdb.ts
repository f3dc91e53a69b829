// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";
import type { Secret } from "../../secret";

/** The fields of the spec of a FoundationDB. */
export type FoundationDBFields = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: FoundationDBResources;
  /** CPU and memory limits of each pod, by name. @default "c1.small" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** The database's layout. @default {} */
  readonly cluster?: FoundationDBCluster;
  /** The volume of each process that holds data. @default {} */
  readonly storage?: FoundationDBStorage;
  /** Continuous backup to S3. @default {} */
  readonly backup?: FoundationDBBackup;
  /** The platform's view of the pods. @default {} */
  readonly monitoring?: FoundationDBMonitoring;
  /** More arguments for each process, such as `knob_disable_posix_kernel_aio=1`. @default [] */
  readonly customParameters?: readonly (string | IResolvable)[] | IResolvable;
  /** Whether a pod runs one image or two. Changing it replaces the pods. @default "split"; on 1.4, "unified" */
  readonly imageType?: "split" | "unified" | IResolvable;
  /** Whom the containers run as. @default {} */
  readonly securityContext?: FoundationDBSecurityContext;
  /** Lets the operator replace failed processes. @default true */
  readonly automaticReplacements?: boolean | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type FoundationDBResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** The database's layout. */
export type FoundationDBCluster = {
  /** Processes by class. 0 lets the operator choose, and -1 runs none. @default {} */
  readonly processCounts?: FoundationDBClusterProcessCounts;
  /** FoundationDB's full version. Only its last number can be lowered. @default "7.3.63" */
  readonly version?: string | IResolvable;
  /** How many copies are kept. Changing it moves all data. @default "double" */
  readonly redundancyMode?: "double" | "single" | "three_data_hall" | "triple" | IResolvable;
  /** How data is stored. Changing it moves all data. @default "ssd-2" */
  readonly storageEngine?: "custom" | "memory-1" | "memory-2" | "memory-radixtree-beta" | "memory" | "ssd-1" | "ssd-2" | "ssd-redwood-1-experimental" | "ssd-redwood-1" | "ssd-rocksdb-experimental" | "ssd-rocksdb-v1" | "ssd-sharded-rocksdb" | "ssd" | IResolvable;
  /** What counts as failing together. @default {} */
  readonly faultDomain?: FoundationDBClusterFaultDomain;
};

/** The volume of each process that holds data. */
export type FoundationDBStorage = {
  /** Its size. It can only grow. @default "16Gi" */
  readonly size?: number | string | IResolvable;
  /** Its storage class; empty for the cloud's default. Fixed once the volumes exist. @default "" */
  readonly storageClass?: string | IResolvable;
};

/** Continuous backup to S3. */
export type FoundationDBBackup = {
  /** Runs the backup agents. @default false */
  readonly enabled?: boolean | IResolvable;
  /** Never read: no backup expires. @default "7d" */
  readonly retentionPolicy?: string | IResolvable;
  /** Where they go. @default {} */
  readonly s3?: FoundationDBBackupS3;
};

/** The platform's view of the pods. */
export type FoundationDBMonitoring = {
  /** Reports the pods' readiness to the platform. @default true */
  readonly enabled?: boolean | IResolvable;
};

/** Whom the containers run as. */
export type FoundationDBSecurityContext = {
  /** User ID. @default 4059 */
  readonly runAsUser?: number | IResolvable;
  /** Group ID. @default 4059 */
  readonly runAsGroup?: number | IResolvable;
};

/** Processes by class. 0 lets the operator choose, and -1 runs none. */
export type FoundationDBClusterProcessCounts = {
  /** Processes that hold no data. @default -1 */
  readonly stateless?: number | IResolvable;
  /** Processes that hold the data. @default 3 */
  readonly storage?: number | IResolvable;
  /** Processes that may control the cluster. @default 1 */
  readonly cluster_controller?: number | IResolvable;
};

/** What counts as failing together. */
export type FoundationDBClusterFaultDomain = {
  /** The node label that copies are spread over. @default "kubernetes.io/hostname" */
  readonly key?: string | IResolvable;
  /** The pod field or variable that gives a process its domain. @default "spec.nodeName" */
  readonly valueFrom?: string | IResolvable;
};

/** Where they go. */
export type FoundationDBBackupS3 = {
  /** Name of the bucket. @default "" */
  readonly bucket?: string | IResolvable;
  /** URL of the S3 service; Amazon's when empty. @default "" */
  readonly endpoint?: string | IResolvable;
  /** Never read by the chart. @default "us-east-1" */
  readonly region?: string | IResolvable;
  /** Keys of the bucket. @default {} */
  readonly credentials?: FoundationDBBackupS3Credentials;
};

/** Keys of the bucket. */
export type FoundationDBBackupS3Credentials = {
  /** The access key. @default "" */
  readonly accessKeyId?: Secret;
  /** The secret key. @default "" */
  readonly secretAccessKey?: Secret;
};
