// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";

/** The fields of the spec of a TCPBalancer. */
export type TCPBalancerFields = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: TCPBalancerResources;
  /** CPU and memory limits of each pod, by name. @default "t1.nano" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** Number of HAProxy pods. 0 pauses the balancer, and keeps its address. @default 2 */
  readonly replicas?: number | IResolvable;
  /** Publishes the balancer on a public address. @default false */
  readonly external?: boolean | IResolvable;
  /** Where ports 80 and 443 lead. @default {} */
  readonly httpAndHttps?: TCPBalancerHttpAndHttps;
  /** Lets in only the clients on `whitelist`. @default false */
  readonly whitelistHTTP?: boolean | IResolvable;
  /** The address ranges that may connect, with `whitelistHTTP`. @default [] */
  readonly whitelist?: readonly (string | IResolvable)[] | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type TCPBalancerResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** Where ports 80 and 443 lead. */
export type TCPBalancerHttpAndHttps = {
  /** `tcp-with-proxy` tells the servers each client's address, by the PROXY protocol. @default "tcp" */
  readonly mode?: "tcp-with-proxy" | "tcp" | IResolvable;
  /** The servers' ports. 0 leaves one of the two unserved. @default {} */
  readonly targetPorts?: TCPBalancerHttpAndHttpsTargetPorts;
  /** The servers, as names or IP addresses with no port. @default [] */
  readonly endpoints?: readonly (string | IResolvable)[] | IResolvable;
};

/** The servers' ports. 0 leaves one of the two unserved. */
export type TCPBalancerHttpAndHttpsTargetPorts = {
  /** Where port 80 leads. @default 80 */
  readonly http?: number | IResolvable;
  /** Where port 443 leads. @default 443 */
  readonly https?: number | IResolvable;
};
