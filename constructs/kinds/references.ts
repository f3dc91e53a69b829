import type { Construct } from "constructs";
import { UserError } from "../../platform/user-error";
import { isFields, isList } from "../../platform/values";
import { ManagedObject } from "../objects/managed-object";
import { DevSpaceStack } from "../stack/stack";
import type { ObjectProps } from "../tenant/tenant-resource";

/** Stands in props for the name of something that an object makes. */
export abstract class Reference {
  /** @internal */
  abstract readonly owner: ManagedObject;
  /** What other objects call it. */
  abstract readonly id: string;
}

/** Plain data. Every construct has a `name` too, and would pass for `{ name }` without this. */
export interface NoConstruct {
  readonly node?: never;
}

/** Turns the objects in one construct's props into their names, and into dependencies. */
export class References {
  private readonly owners: ManagedObject[] = [];

  constructor(
    private readonly scope: Construct,
    private readonly id: string,
  ) {}

  /** The name of an object of this kind, or of something that it makes. Any other value is left for the checks. */
  name(value: unknown, kind: string): unknown {
    const owner = value instanceof Reference ? value.owner : value;
    if (!(owner instanceof ManagedObject)) return value;
    const { tenant } = DevSpaceStack.around(this.scope);
    const refuse = (problem: string): UserError =>
      new UserError(`[${this.scope.node.path}/${this.id}] ${owner.key} ${problem}`);
    if (owner.kind !== kind) throw refuse(`stands where a ${kind} belongs; pass one of those`);
    if (owner.stack.tenant !== tenant) throw refuse(`is in ${owner.stack.tenant}; pass one of ${tenant}`);
    this.owners.push(owner);
    return value instanceof Reference ? value.id : owner.name;
  }

  /** For `{ name }`, which an object may stand for as a whole. */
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
