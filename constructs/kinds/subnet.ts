import type { IResolvable } from "cdktf";
import { mark } from "../../core/basics/mark";
import type { ManagedObject } from "../objects/managed-object";
import type { ExistingObject } from "../references/existing-object";
import { type NoConstruct, Reference } from "./references";

/** A subnet of a VPC, for a machine's `networks`. */
export class Subnet extends Reference {
  static {
    mark(this, "Subnet");
  }

  readonly id: string;

  /** @internal */
  constructor(
    /** @internal */
    readonly owner: ManagedObject | ExistingObject,
    id: string,
  ) {
    super();
    this.id = id;
  }
}

interface Network extends NoConstruct {
  /** The subnet, or its ID, such as `subnet-1a2b3c4d`; not its name. @default not set */
  readonly name?: Subnet | string | IResolvable;
}

/** Subnets, as objects or by their IDs. */
export type Networks = readonly (Subnet | Network)[] | IResolvable;
