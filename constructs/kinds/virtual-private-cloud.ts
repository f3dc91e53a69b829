import type { Construct } from "constructs";
import { namesOf } from "../../core/platform/kinds/common/edits";
import { subnetId, virtualPrivateCloud, vpcId } from "../../core/platform/kinds/virtual-private-cloud";
import { UserError } from "../../core/basics/user-error";
import { valueAt } from "../../core/basics/values";
import { didYouMean, quote } from "../../core/basics/wording";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { VirtualPrivateCloudFields, VirtualPrivateCloudSubnet } from "./fields/virtualprivatecloud";
import { Subnet } from "./subnet";

export type { Subnet };

export type VirtualPrivateCloudProps = ObjectProps & VirtualPrivateCloudFields;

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
    return new Subnet(this, subnetId(this.stack.tenant, this.name, name));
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
