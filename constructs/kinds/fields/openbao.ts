// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";

/** The fields of the spec of a OpenBAO. */
export type OpenBAOFields = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: OpenBAOResources;
  /** CPU and memory limits of each pod, by name. @default "t1.small" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Number of servers. One stores in files and several in Raft, and nothing migrates between the two. @default 1 */
  readonly replicas?: number | IResolvable;
  /** Size of each server's volume. Fixed once they exist. @default "10Gi" */
  readonly size?: number | string | IResolvable;
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. @default "" */
  readonly storageClass?: string | IResolvable;
  /** Publishes the API on a public address, in plain HTTP. @default false */
  readonly external?: boolean | IResolvable;
  /** Serves the web interface. @default true */
  readonly ui?: boolean | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type OpenBAOResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};
