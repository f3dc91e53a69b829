import type { IResolvable } from "cdktf";
import type { Construct } from "constructs";
import { API_GROUP } from "../../core/platform/devspace";
import { hasChart } from "../../core/platform/groups";
import { securityGroup } from "../../core/platform/kinds/security-group";
import { mark } from "../../core/basics/mark";
import { childOf, isFields, isList, mapValues } from "../../core/basics/values";
import { ManagedObject } from "../objects/managed-object";
import { checkArguments } from "../props";
import { ExistingObject } from "../references/existing-object";
import { Application, type Existing } from "../tenant/application";
import type { TenantObject } from "../tenant/tenant-object";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { SecurityGroupAttachment, SecurityGroupEgress, SecurityGroupIngress } from "./fields/securitygroup";
import { type NoConstruct, References } from "./references";

/** Applications of the tenant: constructs, references from `existing`, or the kind and name of each. */
export type Applications =
  readonly (Application | TenantObject | ExistingObject | (SecurityGroupAttachment & NoConstruct))[] | IResolvable;

/** Groups of the tenant: the constructs, or their names. */
export type SecurityGroups = readonly (SecurityGroup | Existing<SecurityGroup> | string | IResolvable)[] | IResolvable;

export interface IngressRule extends Omit<SecurityGroupIngress, "fromApp" | "fromSG"> {
  /** Applications of this tenant. @default [] */
  readonly fromApp?: Applications;
  /** The members of these groups. @default [] */
  readonly fromSG?: SecurityGroups;
}

export interface EgressRule extends Omit<SecurityGroupEgress, "toApp" | "toSG"> {
  /** Applications of this tenant. @default [] */
  readonly toApp?: Applications;
  /** The members of these groups. @default [] */
  readonly toSG?: SecurityGroups;
}

export interface SecurityGroupProps extends ObjectProps {
  /** The applications whose pods are the group's members. @default [] */
  readonly attachments?: Applications;
  /** Who may connect to the members. A rule that lists only ports lets anyone connect to those. @default [] */
  readonly ingress?: readonly IngressRule[] | IResolvable;
  /** What the members may connect to. A rule that lists only ports allows those at any destination. @default [] */
  readonly egress?: readonly EgressRule[] | IResolvable;
}

/**
 * Allows traffic to and from the pods of some applications. It blocks nothing: its rules add to the tenant's own, which
 * in stock Cozystack already let anyone in, and let pods reach the tenant and the internet.
 */
export class SecurityGroup extends Application {
  static {
    mark(this, "SecurityGroup");
  }

  static readonly kind = "SecurityGroup";
  declare readonly kind: "SecurityGroup";

  constructor(scope: Construct, id: string, props: SecurityGroupProps = {}) {
    checkArguments("SecurityGroup", scope, id, props);
    // The group does not wait for what it names, since an application may need the traffic to become ready.
    super(scope, id, securityGroup, withNames({ ...props }, new References(scope, id)) as ObjectProps);
  }
}

/** Props or a rule, with each construct replaced by what the API calls it. */
function withNames(fields: unknown, references: References): unknown {
  const application = (value: unknown): unknown => {
    if (!(value instanceof ManagedObject || value instanceof ExistingObject)) return value;
    const name = references.name(value, hasChart(value.kind) ? value.kind : "managed application");
    return { apiGroup: API_GROUP, kind: value.kind, name };
  };
  const group = (value: unknown): unknown => references.name(value, "SecurityGroup");
  const rule = (value: unknown): unknown => withNames(value, references);
  const byField = {
    ...{ attachments: application, fromApp: application, toApp: application },
    ...{ fromSG: group, toSG: group, ingress: rule, egress: rule },
  };
  if (!isFields(fields)) return fields;
  return mapValues(fields, (value, key) => {
    const convert = childOf(byField, key) as typeof rule | undefined;
    return convert && isList(value) ? value.map(convert) : value;
  });
}
