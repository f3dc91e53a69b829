import { type ITerraformDependable, TerraformElement } from "cdktf";
import { Construct } from "constructs";
import { UserError } from "../../core/basics/user-error";
import { ExistingObject } from "../references/existing-object";
import { Expression } from "../terraform/expression";
import { settle } from "../terraform/settle";
import { capture } from "../terraform/tokens";
import { ManagedObject } from "./managed-object";
import type { Dependency } from "./definition";

export interface Dependencies {
  /** The objects of the same stack. */
  readonly objects: readonly ManagedObject[];
  /** The addresses of other Terraform resources and modules. */
  readonly addresses: readonly string[];
}

/** Resolves an object's `dependsOn`. A dependency in another stack makes the whole stack depend on that stack. */
export function dependenciesOf(dependent: ManagedObject): Dependencies {
  const targets = (dependent.definition.dependsOn ?? []).flatMap((dependency) => targetsIn(dependent, dependency));
  const local = targets.filter((target) => {
    const stack =
      target instanceof ManagedObject
        ? target.stack
        : TerraformElement.isTerraformElement(target)
          ? target.cdktfStack
          : dependent.stack;
    if (stack !== dependent.stack) dependent.stack.addDependency(stack);
    return stack === dependent.stack && target !== dependent;
  });
  return {
    objects: [...new Set(local.filter((target) => target instanceof ManagedObject))],
    addresses: local
      .filter((target) => !(target instanceof ManagedObject))
      .map((target) => addressOf(target, dependent)),
  };
}

function addressOf(target: ITerraformDependable, { stack }: ManagedObject): string {
  const address = settle(capture(target.fqn), stack);
  return address instanceof Expression ? address.code : String(address);
}

/** A reference deploys nothing, but the plan of its stack checks it, and this app may declare its object. */
function targetsOfReference({ stack }: ManagedObject, reference: ExistingObject): ManagedObject[] {
  if (reference.stack !== stack) stack.addDependency(reference.stack);
  const { declared } = reference;
  return declared?.stack === stack ? [declared] : [];
}

function targetsIn(dependent: ManagedObject, dependency: Dependency | undefined): ITerraformDependable[] {
  if (dependency instanceof ExistingObject) return targetsOfReference(dependent, dependency);
  const inside = Construct.isConstruct(dependency)
    ? dependency.node.findAll().filter((node) => node instanceof ManagedObject)
    : [];
  if (inside.length > 0) return inside;
  if (typeof dependency === "object" && "fqn" in dependency) return [dependency];
  // A file that could not be read leaves its construct empty, and synth already reports that.
  const reported = Construct.isConstruct(dependency) ? dependent.stack.reportedIn(dependency) : [];
  if (reported.some(({ warningId }) => warningId === undefined)) return [];
  const remedy = "pass the construct itself: an object, a group of objects, or a Terraform resource";
  throw new UserError(`[${dependent.node.path}] dependsOn: has an entry with nothing to deploy in it; ${remedy}`);
}
