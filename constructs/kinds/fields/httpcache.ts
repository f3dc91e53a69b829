// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";

/** The fields of the spec of a HTTPCache. */
export type HTTPCacheFields = {
  /** Size of each cache's volume. It can only grow. @default "10Gi" */
  readonly size?: number | string | IResolvable;
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. @default "" */
  readonly storageClass?: string | IResolvable;
  /** Publishes the cache on a public address. @default false */
  readonly external?: boolean | IResolvable;
  /** The origin servers, each as `host:port`. @default [] */
  readonly endpoints?: readonly (string | IResolvable)[] | IResolvable;
  /** The balancer in front of the caches. @default {} */
  readonly haproxy?: HTTPCacheHaproxy;
  /** The caches. @default {} */
  readonly nginx?: HTTPCacheNginx;
};

/** The balancer in front of the caches. */
export type HTTPCacheHaproxy = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: HTTPCacheHaproxyResources;
  /** CPU and memory limits of each pod, by name. @default "t1.nano" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Number of pods. 0 pauses the cache. @default 2 */
  readonly replicas?: number | IResolvable;
};

/** The caches. */
export type HTTPCacheNginx = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: HTTPCacheNginxResources;
  /** CPU and memory limits of each pod, by name. @default "t1.nano" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Number of pods. 0 pauses the cache. @default 2 */
  readonly replicas?: number | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type HTTPCacheHaproxyResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type HTTPCacheNginxResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};
