import { ADOPTION_GUARD, ADOPTION_MARKS, BOOKKEEPING, GUARD, RELEASED } from "../../core/contract/addresses";
import { entriesFor, withoutOrdinal } from "../../core/contract/entries";
import type { Fields } from "../../core/basics/values";
import { quote } from "../../core/basics/wording";
import type { Finding } from "../findings";
import { neighboursOf } from "./app-checks";
import { interpolated, quoted } from "../terraform/text";
import type { DeclaredObject, DeclaredStack } from "./declared";

/**
 * The number 1, computed from the guards and the preflight. The provider's settings use it, so that the checks run
 * before any object is read, written or deleted, even under `-target` or for an object that has left the code.
 */
export const CHECKED = `local.${BOOKKEEPING.checked}`;

/** The locals that make `CHECKED` depend on these blocks. cdktf joins the lists from all parts of a stack. */
export function checkLocals(...addresses: readonly string[]): Fields {
  return { [BOOKKEEPING.checks]: addresses.map(interpolated) };
}

/**
 * The guard: a resource with an instance for each object that holds data. `prevent_destroy` on the object itself would
 * be removed with its code, but the guard stays, so a key that disappears fails the plan. A key is released by moving
 * it to a resource that is not declared.
 */
export function guardBlocks(stack: DeclaredStack): Fields {
  const keys = stack.objects.filter(({ definition }) => definition.holdsData).map(({ key }) => key);
  const guard = {
    // From a local, because Terraform would evaluate an inline list again for each instance.
    for_each: interpolated(`local.${BOOKKEEPING.protectedKeys}`),
    // The same key in another tenant or cluster names a different object.
    triggers_replace: [stack.tenant, stack.clusterName ?? ""],
    // An unprotected stack records the keys too, so that the deploy that turns protection on is already protected.
    lifecycle: { prevent_destroy: stack.protect },
  };
  const moved = movedKeys(releasedObjectKeys(stack), GUARD, RELEASED);
  const removed = canForget(stack)
    ? handedOver(stack).map(({ address }) => ({ from: address, lifecycle: { destroy: false } }))
    : [];
  const checks = [ADOPTION_GUARD, ADOPTION_MARKS, ...(stack.protect ? [GUARD] : [])];
  return {
    locals: {
      [BOOKKEEPING.protectedKeys]: Object.fromEntries(keys.map((key) => [key, true])),
      ...checkLocals(...checks),
      [BOOKKEEPING.checked]: interpolated(`length([local.${BOOKKEEPING.checks}])`),
    },
    resource: { terraform_data: { [BOOKKEEPING.guard]: guard } },
    ...(moved.length > 0 ? { moved } : {}),
    ...(removed.length > 0 ? { removed } : {}),
  };
}

/** The objects that may leave the stack: those in `allowDestroy`, and those that another stack of the app adopts. */
export function releasedObjectKeys(stack: DeclaredStack): string[] {
  const adopted = canForget(stack) ? handedOver(stack).filter(isAdoptedByItsStack) : [];
  return [...stack.allowDestroy.filter((key) => stack.isObjectKey(key)), ...adopted.map(({ key }) => key)];
}

/** The `moved` blocks that take keys out of a guard. */
export function movedKeys(keys: readonly string[], guard: string, released: string): Fields[] {
  return [...new Set(keys)].map((key) => ({ from: `${guard}[${quoted(key)}]`, to: `${released}[${quoted(key)}]` }));
}

/** Whether the stack's Terraform has `removed` blocks, which take an object out of the state without deleting it. */
export function canForget({ home: { state } }: DeclaredStack): boolean {
  return state.oldTerraform !== "1.5" && state.oldTerraform !== "1.6";
}

/** The objects of other stacks that may have moved from this stack, and that this stack would otherwise delete. */
function handedOver(stack: DeclaredStack): DeclaredObject[] {
  return neighboursOf(stack)
    .flatMap(({ objects }) => objects)
    .filter(
      (object) =>
        stack.allowDestroy.includes(object.key) ||
        (object.isProtected && !stack.protect) ||
        isAdoptedByItsStack(object),
    );
}

function isAdoptedByItsStack({ stack, key }: DeclaredObject): boolean {
  return entriesFor(key, stack.adopt).length > 0;
}

/** Checks `allowDestroy`. A key for something that is still declared is refused: it would allow a later accident. */
export function releaseFindings(stack: DeclaredStack): Finding[] {
  if (stack.allowDestroy.length === 0) return [];
  const holders = [...(canForget(stack) ? [] : handedOver(stack)), ...stack.objects];
  const declaredBy = new Map(holders.flatMap((object) => object.declaredKeys().map((key) => [key, object] as const)));
  return stack.allowDestroy.flatMap((key, index) => {
    const holder = declaredBy.get(key) ?? declaredBy.get(withoutOrdinal(key));
    const stillDeclared =
      holder &&
      `${quote(key)} is still declared by ${holder.node.path}; remove it there to destroy it, or remove this key`;
    const message = stack.keyProblem(key) ?? stillDeclared;
    return message === undefined ? [] : [{ source: stack, place: `allowDestroy[${index}]`, message }];
  });
}
