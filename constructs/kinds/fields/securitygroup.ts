// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";

/** The fields of the spec of a SecurityGroup. */
export type SecurityGroupFields = {
  /** The applications whose pods are the group's members. @default [] */
  readonly attachments?: readonly SecurityGroupAttachment[] | IResolvable;
  /** Who may connect to the members. A rule that lists only ports lets anyone connect to those. @default [] */
  readonly ingress?: readonly SecurityGroupIngress[] | IResolvable;
  /** What the members may connect to. A rule that lists only ports allows those at any destination. @default [] */
  readonly egress?: readonly SecurityGroupEgress[] | IResolvable;
};

/** One entry of `attachments`. The applications whose pods are the group's members. */
export type SecurityGroupAttachment = {
  /** The application's kind, such as `"Postgres"`. */
  readonly kind: string | IResolvable;
  /** The application's name. */
  readonly name: string | IResolvable;
  /** The API group of that kind. @default "apps.cozystack.io" */
  readonly apiGroup?: string | IResolvable;
};

/** One entry of `ingress`. Who may connect to the members. A rule that lists only ports lets anyone connect to those. */
export type SecurityGroupIngress = {
  /** Applications of this tenant. @default [] */
  readonly fromApp?: readonly SecurityGroupIngressFromApp[] | IResolvable;
  /** The members of these SecurityGroups. @default [] */
  readonly fromSG?: readonly (string | IResolvable)[] | IResolvable;
  /** Addresses or ranges. They need a rule of their own. @default [] */
  readonly fromCIDR?: readonly (string | IResolvable)[] | IResolvable;
  /** The members' ports that the rule opens; all of them when empty. @default [] */
  readonly toPorts?: readonly SecurityGroupIngressToPort[] | IResolvable;
};

/** One entry of `egress`. What the members may connect to. A rule that lists only ports allows those at any destination. */
export type SecurityGroupEgress = {
  /** Applications of this tenant. @default [] */
  readonly toApp?: readonly SecurityGroupEgressToApp[] | IResolvable;
  /** The members of these SecurityGroups. @default [] */
  readonly toSG?: readonly (string | IResolvable)[] | IResolvable;
  /** Addresses or ranges. They need a rule of their own. @default [] */
  readonly toCIDR?: readonly (string | IResolvable)[] | IResolvable;
  /** Domain names. They need a rule of their own. @default [] */
  readonly toFQDNs?: readonly SecurityGroupEgressToFQDN[] | IResolvable;
  /** The destinations' ports that the rule allows; all of them when empty. @default [] */
  readonly toPorts?: readonly SecurityGroupEgressToPort[] | IResolvable;
};

/** One entry of `fromApp`. Applications of this tenant. */
export type SecurityGroupIngressFromApp = {
  /** The application's kind, such as `"Postgres"`. */
  readonly kind: string | IResolvable;
  /** The application's name. */
  readonly name: string | IResolvable;
  /** The API group of that kind. @default "apps.cozystack.io" */
  readonly apiGroup?: string | IResolvable;
};

/** One entry of `toPorts`. The members' ports that the rule opens; all of them when empty. */
export type SecurityGroupIngressToPort = {
  /** The ports, each with its protocol. @default [] */
  readonly ports?: readonly SecurityGroupIngressToPortPort[] | IResolvable;
};

/** One entry of `toApp`. Applications of this tenant. */
export type SecurityGroupEgressToApp = {
  /** The application's kind, such as `"Postgres"`. */
  readonly kind: string | IResolvable;
  /** The application's name. */
  readonly name: string | IResolvable;
  /** The API group of that kind. @default "apps.cozystack.io" */
  readonly apiGroup?: string | IResolvable;
};

/** One entry of `toFQDNs`. Domain names. They need a rule of their own. */
export type SecurityGroupEgressToFQDN = {
  /** One name. @default not set */
  readonly matchName?: string | IResolvable;
  /** A name in which `*` stands for one label, as in `"*.example.com"`. @default not set */
  readonly matchPattern?: string | IResolvable;
};

/** One entry of `toPorts`. The destinations' ports that the rule allows; all of them when empty. */
export type SecurityGroupEgressToPort = {
  /** The ports, each with its protocol. @default [] */
  readonly ports?: readonly SecurityGroupEgressToPortPort[] | IResolvable;
};

/** One entry of `ports`. The ports, each with its protocol. */
export type SecurityGroupIngressToPortPort = {
  /** A number, or the name of a container's port; every port when left out. @default not set */
  readonly port?: number | string | IResolvable;
  /** `TCP`, `UDP` or `SCTP`; any of them when left out. @default not set */
  readonly protocol?: "ANY" | "SCTP" | "TCP" | "UDP" | IResolvable;
};

/** One entry of `ports`. The ports, each with its protocol. */
export type SecurityGroupEgressToPortPort = {
  /** A number, or the name of a container's port; every port when left out. @default not set */
  readonly port?: number | string | IResolvable;
  /** `TCP`, `UDP` or `SCTP`; any of them when left out. @default not set */
  readonly protocol?: "ANY" | "SCTP" | "TCP" | "UDP" | IResolvable;
};
