// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";
import type { Secret } from "../../secret";

/** The fields of the spec of a NATS. */
export type NATSFields = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: NATSResources;
  /** CPU and memory limits of each pod, by name. @default "t1.nano" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Number of servers. @default 2 */
  readonly replicas?: number | IResolvable;
  /** Storage class of JetStream's volumes; empty for the cloud's default. Fixed once they exist. @default "" */
  readonly storageClass?: string | IResolvable;
  /** Publishes the servers on a public address. @default false */
  readonly external?: boolean | IResolvable;
  /** Encryption of client connections. @default {} @since Cozystack 1.5 */
  readonly tls?: NATSTls;
  /** Accounts by name. With none, nothing authenticates. @default {} */
  readonly users?: Readonly<Record<string, NATSUser>>;
  /** Streams that are kept on disk. @default {} */
  readonly jetstream?: NATSJetstream;
  /** The servers' own configuration. @default {} */
  readonly config?: NATSConfig;
};

/** Limits of each pod, overriding the preset key by key. */
export type NATSResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** Encryption of client connections. */
export type NATSTls = {
  /** Serves TLS to clients. Follows `external` when left out. @default not set */
  readonly enabled?: boolean | IResolvable;
};

/** One entry of `users`. Accounts by name. With none, nothing authenticates. */
export type NATSUser = {
  /** Leave it out to have one generated, which then never enters a plan or the state. @default not set */
  readonly password?: Secret;
};

/** Streams that are kept on disk. */
export type NATSJetstream = {
  /** Gives each server a file store. Switching it off drops the streams. @default true */
  readonly enabled?: boolean | IResolvable;
  /** Size of each server's volume. Fixed once they exist. @default "10Gi" */
  readonly size?: number | string | IResolvable;
};

/** The servers' own configuration. */
export type NATSConfig = {
  /** Settings merged over the chart's. `accounts` cannot be set together with `users`. @default {} */
  readonly merge?: Readonly<Record<string, unknown>>;
  /** Settings of the account resolver. @default {} */
  readonly resolver?: Readonly<Record<string, unknown>>;
};
