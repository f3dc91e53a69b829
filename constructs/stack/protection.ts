import { BOOKKEEPING } from "../../platform/stack-description";
import type { Fields } from "../../platform/values";
import { quote } from "../../platform/wording";
import type { Finding } from "../findings";
import type { ManagedObject } from "../objects/managed-object";
import { placeOf } from "./app-checks";
import type { DevSpaceStack } from "./stack";
import { interpolated, quoted } from "../terraform/text";

const GUARD = `terraform_data.${BOOKKEEPING.guard}`;

/**
 * The number 1, computed from the guard and the preflight. The provider's settings use it, so that both come before any
 * object is read, written or deleted: also one that has left the code, and also under `-target`.
 */
export const CHECKED = "local.devspace_checked";

/**
 * `prevent_destroy` on an object leaves with the object's code. The guard stays: it has an instance for each object with
 * data, so a key that vanishes fails the plan. Moving a key to a resource that is not declared releases it.
 */
export function guardBlocks(stack: DevSpaceStack): Fields {
  const keys = stack.objects.filter(({ definition }) => definition.holdsData).map(({ key }) => key);
  const guard = {
    // From a local, because Terraform would evaluate an inline list again for each instance.
    for_each: interpolated("local.devspace_protected"),
    // The same key in another tenant or cluster is another object.
    triggers_replace: [stack.tenant, stack.clusterName ?? ""],
    // An unprotected stack keeps the keys too, so that the very deploy which turns protection on is protected.
    lifecycle: { prevent_destroy: stack.protect },
  };
  const moved = stack.allowDestroy
    .filter((key) => stack.isObjectKey(key))
    .map((key) => ({
      from: `${GUARD}[${quoted(key)}]`,
      to: `terraform_data.released_by_allowDestroy[${quoted(key)}]`,
    }));
  const removed = canForget(stack)
    ? handedOver(stack).map(({ address }) => ({ from: address, lifecycle: { destroy: false } }))
    : [];
  const checks = [`data.external.${BOOKKEEPING.preflight}`, ...(stack.protect ? [GUARD] : [])];
  return {
    locals: {
      devspace_protected: Object.fromEntries(keys.map((key) => [key, true])),
      devspace_checked: interpolated(`length([[${checks.join(", ")}]])`),
    },
    resource: { terraform_data: { [BOOKKEEPING.guard]: guard } },
    ...(moved.length > 0 ? { moved } : {}),
    ...(removed.length > 0 ? { removed } : {}),
  };
}

/** Whether the stack's Terraform has `removed` blocks, which take an object out of the state without deleting it. */
export function canForget({ home: { state } }: DevSpaceStack): boolean {
  return state.oldTerraform !== "1.5" && state.oldTerraform !== "1.6";
}

/** The objects of other stacks that this one may once have had, and that nothing else would stop it from deleting. */
function handedOver(stack: DevSpaceStack): ManagedObject[] {
  return stack.siblings
    .filter((other) => other !== stack && placeOf(other) === placeOf(stack))
    .flatMap(({ objects }) => objects)
    .filter(({ key, isProtected }) => stack.allowDestroy.includes(key) || (isProtected && !stack.protect));
}

/** A key for something still declared would lie in wait, and let a later accident through. */
export function releaseFindings(stack: DevSpaceStack): Finding[] {
  if (stack.allowDestroy.length === 0) return [];
  const holders = [...(canForget(stack) ? [] : handedOver(stack)), ...stack.objects];
  const declaredBy = new Map(holders.flatMap((object) => object.declaredKeys().map((key) => [key, object] as const)));
  return stack.allowDestroy.flatMap((key, index) => {
    const holder = declaredBy.get(key);
    const stillDeclared =
      holder &&
      `${quote(key)} is still declared by ${holder.node.path}; remove it there to destroy it, or remove this key`;
    const message = stack.keyProblem(key) ?? stillDeclared;
    return message === undefined ? [] : [{ source: stack, place: `allowDestroy[${index}]`, message }];
  });
}
