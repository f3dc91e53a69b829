// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";

/** The fields of the spec of a Redis. */
export type RedisFields = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: RedisResources;
  /** CPU and memory limits of each pod, by name. @default "t1.nano" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Number of Redis pods: one master, and the rest replicas. Three sentinels of the same size always run too. @default 2 */
  readonly replicas?: number | IResolvable;
  /** Size of each pod's volume. It can only grow. @default "1Gi" */
  readonly size?: number | string | IResolvable;
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. @default "" */
  readonly storageClass?: string | IResolvable;
  /** Publishes the master on a public address. @default false */
  readonly external?: boolean | IResolvable;
  /** Major version. An older one may not load a newer one's data. @default "v8" */
  readonly version?: "7" | "8" | "v7" | "v8" | IResolvable;
  /** Asks clients for a password, which the platform generates. Switching it off and on again makes a new one. @default true */
  readonly authEnabled?: boolean | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type RedisResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};
