// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";
import type { Secret } from "../../secret";

/** The fields of the spec of a RabbitMQ. */
export type RabbitMQFields = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: RabbitMQResources;
  /** CPU and memory limits of each pod, by name. @default "t1.nano" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Number of nodes. It can only grow. @default 3 */
  readonly replicas?: number | IResolvable;
  /** Size of each node's volume. It can only grow. @default "10Gi" */
  readonly size?: number | string | IResolvable;
  /** Storage class of the volumes; empty for the cloud's default. Fixed once they exist. @default "" */
  readonly storageClass?: string | IResolvable;
  /** Publishes the broker and its management interface on a public address. @default false */
  readonly external?: boolean | IResolvable;
  /** Release series. Raise it one step at a time; it cannot be lowered. @default "v4.2" */
  readonly version?: "3.13" | "4.0" | "4.1" | "4.2" | "v3.13" | "v4.0" | "v4.1" | "v4.2" | `3.13.${number}` | `4.0.${number}` | `4.1.${number}` | `4.2.${number}` | `v3.13.${number}` | `v4.0.${number}` | `v4.1.${number}` | `v4.2.${number}` | IResolvable;
  /** Accounts by name. @default {} */
  readonly users?: Readonly<Record<string, RabbitMQUser>>;
  /** Virtual hosts by name; `/` cannot be declared. Removing or renaming one deletes its queues. @default {} */
  readonly vhosts?: Readonly<Record<string, RabbitMQVhost>>;
};

/** Limits of each pod, overriding the preset key by key. */
export type RabbitMQResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** One entry of `users`. Accounts by name. */
export type RabbitMQUser = {
  /** Leave it out to have one generated, which then never enters a plan or the state. @default not set */
  readonly password?: Secret;
};

/** One entry of `vhosts`. Virtual hosts by name; `/` cannot be declared. Removing or renaming one deletes its queues. */
export type RabbitMQVhost = {
  /** Who may use the virtual host. @default {} */
  readonly roles?: RabbitMQVhostRoles;
};

/** Who may use the virtual host. */
export type RabbitMQVhostRoles = {
  /** Users with every privilege. @default [] */
  readonly admin?: readonly (string | IResolvable)[] | IResolvable;
  /** Users who may only read. @default [] */
  readonly readonly?: readonly (string | IResolvable)[] | IResolvable;
};
