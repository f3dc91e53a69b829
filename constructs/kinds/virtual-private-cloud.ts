import type { IResolvable } from "cdktf";
import type { Construct } from "constructs";
import { namesOf } from "../../platform/kinds/common/edits";
import { subnetId, virtualPrivateCloud, vpcId } from "../../platform/kinds/virtual-private-cloud";
import { UserError } from "../../platform/user-error";
import { valueAt } from "../../platform/values";
import { didYouMean, quote } from "../../platform/wording";
import { Application, type PropsOf } from "../tenant/application";
import { type NoConstruct, Reference } from "./references";

export type VirtualPrivateCloudProps = PropsOf<typeof virtualPrivateCloud>;

/** A subnet of a VPC, for a machine's `networks`. */
export class Subnet extends Reference {
  readonly id: string;

  /** @internal */
  constructor(
    /** @internal */
    readonly owner: VirtualPrivateCloud,
    name: string,
  ) {
    super();
    this.id = subnetId(owner.stack.tenant, owner.name, name);
  }
}

interface Network extends NoConstruct {
  /** The subnet, or its ID, such as `subnet-1a2b3c4d`; not its name. */
  readonly name?: Subnet | string | IResolvable;
}

/** Subnets, as objects or by their IDs. */
export type Networks = readonly (Subnet | Network)[] | IResolvable;

/** A private network for virtual machines. */
export class VirtualPrivateCloud extends Application {
  constructor(scope: Construct, id: string, props: VirtualPrivateCloudProps = {}) {
    super(scope, id, virtualPrivateCloud, props);
  }

  /** The ID that the platform gives it. */
  get vpcId(): string {
    return vpcId(this.stack.tenant, this.name);
  }

  /** One of `subnets`, by its name. */
  subnet(name: string): Subnet {
    const names = namesOf(valueAt(this.preview().manifest, ["spec", "subnets"]));
    if (names.includes(name)) return new Subnet(this, name);
    const remedy = names.length > 0 ? didYouMean(name, names) : "declare it in subnets, with its name as plain text";
    throw new UserError(`[${this.node.path}] has no subnet ${quote(name)}; ${remedy}`);
  }
}
