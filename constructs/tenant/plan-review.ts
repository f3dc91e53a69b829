import type { Problem } from "../../core/basics/problem";
import { childOf, type Fields, isFields, valueAt } from "../../core/basics/values";
import { APPLICATION_REF, archiveConflicts, unmetNeeds } from "../../core/platform/backups/needs";
import { tenantStacksOf } from "../stack/app-checks";
import type { DeclaredObject, DeclaredStack } from "../stack/declared";

/** The object that a Plan backs up, if a stack of the app declares it. */
function backedUpObject(plan: Fields, stack: DeclaredStack): DeclaredObject | undefined {
  const reference = valueAt(plan, APPLICATION_REF);
  return tenantStacksOf(stack)
    .flatMap(({ objects }) => objects)
    .find(
      ({ kind, name }) =>
        kind !== plan.kind && kind === childOf(reference, "kind") && name === childOf(reference, "name"),
    );
}

/** What stops a Plan from backing up that object. For an object outside the app, the plan's check reads the live spec. */
export function checkBackedUpObject(plan: Fields, stack: DeclaredStack): Problem[] {
  const object = backedUpObject(plan, stack);
  const spec = object?.rendered.manifest.spec;
  if (!object || !isFields(spec)) return [];
  const backupClass = valueAt(plan, ["spec", "backupClassName"]);
  return [unmetNeeds, archiveConflicts]
    .flatMap((check) => check(object.kind, spec, backupClass, stack.platform))
    .map((problem) => ({ ...problem, message: `${object.key} ${problem.message}` }));
}
