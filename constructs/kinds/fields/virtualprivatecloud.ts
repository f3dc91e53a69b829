// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";

/** The fields of the spec of a VirtualPrivateCloud. */
export type VirtualPrivateCloudFields = {
  /** The subnets that machines can attach to. @default [] */
  readonly subnets?: readonly VirtualPrivateCloudSubnet[] | IResolvable;
  /** Other VPCs to connect to. Each must list this one too. @default [] */
  readonly peers?: readonly VirtualPrivateCloudPeer[] | IResolvable;
  /** Static routes. @default [] */
  readonly routes?: readonly VirtualPrivateCloudRoute[] | IResolvable;
};

/** One entry of `subnets`. The subnets that machines can attach to. */
export type VirtualPrivateCloudSubnet = {
  /** The subnet's name. Its ID derives from the name, so renaming replaces the subnet, even with machines attached. */
  readonly name: string | IResolvable;
  /** Its address range, such as `172.16.0.0/24`. The chart does not insist on one, but the network does. @default not set */
  readonly cidr?: string | IResolvable;
};

/** One entry of `peers`. Other VPCs to connect to. Each must list this one too. */
export type VirtualPrivateCloudPeer = {
  /** Namespace of the other VPC's tenant. */
  readonly tenantNamespace: string | IResolvable;
  /** Name of the other VPC. */
  readonly vpcName: string | IResolvable;
};

/** One entry of `routes`. Static routes. */
export type VirtualPrivateCloudRoute = {
  /** The destination range. */
  readonly cidr: string | IResolvable;
  /** The address that traffic for it goes to. */
  readonly nextHopIP: string | IResolvable;
};
