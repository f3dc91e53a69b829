// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";

/** The fields of the spec of a Harbor. */
export type HarborFields = {
  /** Public host name; when empty, `harbor-<name>` under the tenant's host. @default "" */
  readonly host?: string | IResolvable;
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. @default "" */
  readonly storageClass?: string | IResolvable;
  /** The API. @default {} */
  readonly core?: HarborCore;
  /** The registry, which keeps its images in a bucket of the tenant's SeaweedFS. @default {} */
  readonly registry?: HarborRegistry;
  /** The runner of background jobs. @default {} */
  readonly jobservice?: HarborJobservice;
  /** The vulnerability scanner. @default {} */
  readonly trivy?: HarborTrivy;
  /** Harbor's own PostgreSQL. @default {} */
  readonly database?: HarborDatabase;
  /** Harbor's own Redis. @default {} */
  readonly redis?: HarborRedis;
};

/** The API. */
export type HarborCore = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: HarborCoreResources;
  /** CPU and memory limits of each pod, by name. @default "t1.small" */
  readonly resourcesPreset?: Preset | IResolvable;
};

/** The registry, which keeps its images in a bucket of the tenant's SeaweedFS. */
export type HarborRegistry = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: HarborRegistryResources;
  /** CPU and memory limits of each pod, by name. @default "t1.small" */
  readonly resourcesPreset?: Preset | IResolvable;
};

/** The runner of background jobs. */
export type HarborJobservice = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: HarborJobserviceResources;
  /** CPU and memory limits of each pod, by name. @default "t1.nano" */
  readonly resourcesPreset?: Preset | IResolvable;
};

/** The vulnerability scanner. */
export type HarborTrivy = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: HarborTrivyResources;
  /** CPU and memory limits of each pod, by name. @default "t1.nano" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Runs the scanner. @default true */
  readonly enabled?: boolean | IResolvable;
  /** Size of its cache's volume. Fixed once it exists. @default "5Gi" */
  readonly size?: number | string | IResolvable;
};

/** Harbor's own PostgreSQL. */
export type HarborDatabase = {
  /** Number of instances. @default 2 */
  readonly replicas?: number | IResolvable;
  /** Size of each instance's volume. It can only grow. @default "5Gi" */
  readonly size?: number | string | IResolvable;
};

/** Harbor's own Redis. */
export type HarborRedis = {
  /** Number of pods. @default 2 */
  readonly replicas?: number | IResolvable;
  /** Size of each pod's volume. It can only grow. @default "1Gi" */
  readonly size?: number | string | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type HarborCoreResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type HarborRegistryResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type HarborJobserviceResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type HarborTrivyResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};
