import type { IResolvable } from "cdktf";
import type { Construct } from "constructs";
import { namesOf } from "../../core/platform/kinds/common/edits";
import { subnetId, virtualPrivateCloud, vpcId } from "../../core/platform/kinds/virtual-private-cloud";
import { UserError } from "../../core/basics/user-error";
import { valueAt } from "../../core/basics/values";
import { didYouMean, quote } from "../../core/basics/wording";
import { mark } from "../../core/basics/mark";
import { Application, type Existing } from "../tenant/application";
import { type NoConstruct, Reference } from "./references";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { VirtualPrivateCloudFields, VirtualPrivateCloudSubnet } from "./fields/virtualprivatecloud";

export type VirtualPrivateCloudProps = ObjectProps & VirtualPrivateCloudFields;

/** A subnet of a VPC, for a machine's `networks`. */
export class Subnet extends Reference {
  static {
    mark(this, "Subnet");
  }

  readonly id: string;

  /** @internal */
  constructor(
    /** @internal */
    readonly owner: VirtualPrivateCloud | Existing<VirtualPrivateCloud>,
    name: string,
  ) {
    super();
    this.id = subnetId(owner.stack.tenant, owner.name, name);
  }
}

interface Network extends NoConstruct {
  /** The subnet, or its ID, such as `subnet-1a2b3c4d`; not its name. @default not set */
  readonly name?: Subnet | string | IResolvable;
}

/** Subnets, as objects or by their IDs. */
export type Networks = readonly (Subnet | Network)[] | IResolvable;

/** A private network for virtual machines. */
export class VirtualPrivateCloud extends Application {
  static {
    mark(this, "VirtualPrivateCloud");
  }

  static readonly kind = "VirtualPrivateCloud";
  declare readonly kind: "VirtualPrivateCloud";

  constructor(scope: Construct, id: string, props: VirtualPrivateCloudProps = {}) {
    super(scope, id, virtualPrivateCloud, props);
  }

  /** The ID that the platform gives it. */
  get vpcId(): string {
    return vpcId(this.stack.tenant, this.name);
  }

  /** One of `subnets`, by its name. */
  subnet(name: string): Subnet {
    this.requireSubnet(name);
    return new Subnet(this, name);
  }

  /** @internal */
  protected requireSubnet(name: string): void {
    const declared = this.readEarly(`subnet ${quote(name)}`, (spec) =>
      namesOf(spec.subnets).find((one) => one === name),
    );
    if (declared !== undefined) return;
    const names = namesOf(valueAt(this.preview().manifest, ["spec", "subnets"]));
    const remedy = names.length > 0 ? didYouMean(name, names) : "declare it in subnets, with its name as plain text";
    throw new UserError(`[${this.node.path}] has no subnet ${quote(name)}; ${remedy}`);
  }

  /** Adds a subnet, as an entry of `subnets` would. */
  addSubnet(subnet: VirtualPrivateCloudSubnet): void {
    this.addItem("subnets", subnet);
  }
}
