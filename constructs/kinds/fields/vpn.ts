// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";
import type { Secret } from "../../secret";

/** The fields of the spec of a VPN. */
export type VPNFields = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: VPNResources;
  /** CPU and memory limits of each pod, by name. @default "t1.nano" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Number of servers. 0 pauses the VPN, and keeps its address. @default 2 */
  readonly replicas?: number | IResolvable;
  /** Keeps clients' own addresses. The server gets a public address either way, unless `externalIPs` is set. @default false */
  readonly external?: boolean | IResolvable;
  /** The host in the users' access URLs; when empty, `vpn-<name>` under the tenant's host. @default "" */
  readonly host?: string | IResolvable;
  /** Who may connect, by name. Removing a user revokes it. @default {} */
  readonly users?: Readonly<Record<string, VPNUser>>;
  /** Addresses of the cloud's nodes to listen on, in place of a load balancer. @default [] */
  readonly externalIPs?: readonly (string | IResolvable)[] | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type VPNResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** One entry of `users`. Who may connect, by name. Removing a user revokes it. */
export type VPNUser = {
  /** Leave it out to have one generated, which then never enters a plan or the state. @default not set */
  readonly password?: Secret;
};
