import { BOOKKEEPING } from "../../platform/stack-description";
import type { Fields } from "../../platform/values";
import { quote } from "../../platform/wording";
import type { Finding } from "../findings";
import type { DevSpaceStack } from "./stack";
import { interpolated, quoted } from "../terraform/text";

const GUARD = `terraform_data.${BOOKKEEPING.guard}`;

/** What an object depends on to be guarded before it exists. A local, since edges to the guard itself grow as the square. */
export const GUARD_RECORDED = "local.devspace_guard_recorded";

/**
 * `prevent_destroy` on an object leaves with the object's code. The guard stays: it has an instance for each protected
 * object, so a key that vanishes fails the plan. Moving a key to a resource that is not declared releases it.
 */
export function guardBlocks(stack: DevSpaceStack): Fields {
  if (!stack.protect) return {};
  const keys = stack.objects.filter((object) => object.isProtected).map((object) => object.key);
  const guard = {
    // From a local, because Terraform would evaluate an inline list again for each instance.
    for_each: interpolated("local.devspace_protected"),
    // The same key in another tenant or cluster is another object.
    triggers_replace: [stack.tenant, stack.clusterName ?? ""],
    lifecycle: { prevent_destroy: true },
  };
  const moved = stack.allowDestroy
    .filter((key) => stack.isObjectKey(key))
    .map((key) => ({
      from: `${GUARD}[${quoted(key)}]`,
      to: `terraform_data.released_by_allowDestroy[${quoted(key)}]`,
    }));
  return {
    locals: {
      devspace_protected: Object.fromEntries(keys.map((key) => [key, true])),
      devspace_guard_recorded: interpolated(`length(${GUARD})`),
    },
    resource: { terraform_data: { [BOOKKEEPING.guard]: guard } },
    ...(moved.length > 0 ? { moved } : {}),
  };
}

/** A key for something still declared would lie in wait, and let a later accident through. */
export function releaseFindings(stack: DevSpaceStack): Finding[] {
  if (stack.allowDestroy.length === 0) return [];
  const declaredBy = new Map(
    stack.objects.flatMap((object) => object.declaredKeys().map((key) => [key, object] as const)),
  );
  return stack.allowDestroy.flatMap((key, index) => {
    const holder = declaredBy.get(key);
    const stillDeclared =
      holder &&
      `${quote(key)} is still declared by ${holder.node.path}; remove it there to destroy it, or remove this key`;
    const message = stack.keyProblem(key) ?? stillDeclared;
    return message === undefined ? [] : [{ source: stack, place: `allowDestroy[${index}]`, message }];
  });
}
