// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";

/** The fields of the spec of a Qdrant. */
export type QdrantFields = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: QdrantResources;
  /** CPU and memory limits of each pod, by name. @default "t1.small" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Number of nodes. Move shards off a node before you remove it. @default 1 */
  readonly replicas?: number | IResolvable;
  /** Size of each node's volume. Fixed once they exist. @default "10Gi" */
  readonly size?: number | string | IResolvable;
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. @default "" */
  readonly storageClass?: string | IResolvable;
  /** Publishes the API on a public address. @default false */
  readonly external?: boolean | IResolvable;
  /** Encryption of client connections. @default {} @since Cozystack 1.5 */
  readonly tls?: QdrantTls;
};

/** Limits of each pod, overriding the preset key by key. */
export type QdrantResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** Encryption of client connections. */
export type QdrantTls = {
  /** Serves TLS to clients. Follows `external` when left out. @default not set */
  readonly enabled?: boolean | IResolvable;
};
