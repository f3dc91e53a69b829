import type { Construct } from "constructs";
import { UserError } from "../../core/basics/user-error";
import { isFields, isList } from "../../core/basics/values";
import { mark } from "../../core/basics/mark";
import { ManagedObject } from "../objects/managed-object";
import { ExistingObject } from "../references/existing-object";
import { DevSpaceStack } from "../stack/stack";
import type { ObjectProps } from "../tenant/tenant-resource";

/** A reference in props to something that an object creates, such as a subnet. */
export abstract class Reference {
  static {
    mark(this, "Reference");
  }

  /** @internal */
  abstract readonly owner: ManagedObject | ExistingObject;
  /** The name by which other objects refer to it. */
  abstract readonly id: string;
}

/** Excludes constructs from a type. Every construct has a `name`, and would otherwise match `{ name }`. */
export interface NoConstruct {
  readonly node?: never;
}

/** Turns the objects in one construct's props into their names, and into dependencies. */
export class References {
  static {
    mark(this, "References");
  }

  private readonly owners: (ManagedObject | ExistingObject)[] = [];

  constructor(
    private readonly scope: Construct,
    private readonly id: string,
  ) {}

  /**
   * Replaces an object of this kind, or a `Reference` to its part, with its name. Other values are left for the checks.
   */
  name(value: unknown, kind: string): unknown {
    const owner = value instanceof Reference ? value.owner : value;
    if (!(owner instanceof ManagedObject || owner instanceof ExistingObject)) return value;
    const { tenant } = DevSpaceStack.around(this.scope);
    const refuse = (problem: string): UserError =>
      new UserError(`[${this.scope.node.path}/${this.id}] ${owner.key} ${problem}`);
    if (owner.kind !== kind) throw refuse(`is not a ${kind}; pass a ${kind} here`);
    if (owner.stack.tenant !== tenant) throw refuse(`is in ${owner.stack.tenant}; pass a ${kind} in ${tenant}`);
    this.owners.push(owner);
    return value instanceof Reference ? value.id : owner.name;
  }

  /** Like `name`, for a `{ name }` entry. An object may also stand for the whole entry. */
  entry(value: unknown, kind: string): unknown {
    if (isFields(value)) return { ...value, name: this.name(value.name, kind) };
    const name = this.name(value, kind);
    return name === value ? value : { name };
  }

  entries(values: unknown, kind: string): unknown {
    return isList(values) ? values.map((value) => this.entry(value, kind)) : values;
  }

  /** The props with these fields replaced, and depending on every object that was named so far. */
  props(props: ObjectProps, fields: object): ObjectProps {
    const { dependsOn = [] } = props;
    return { ...props, ...fields, dependsOn: isList(dependsOn) ? [...dependsOn, ...this.owners] : dependsOn };
  }
}
