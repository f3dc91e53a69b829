import type { RolledBack } from "../../contract/memory";
import { hasTrace } from "../../contract/rollback";
import { formatSteps, valueAlong } from "../../platform/differences";
import { deployedManifest } from "../../terraform/manifest";
import type { Facts } from "../facts";
import type { Finding } from "../finding";

/** A rollback leaves the code as it is, so the next deploy would repeat the change unless someone has edited the code. */
export function returningChanges(facts: Facts): Finding[] {
  const remedies = ["Unless you have fixed the cause, take the change out of the code"];
  return findReturning(facts).map(({ object, steps, by, at }) => ({
    ...{ risk: "overwrites", object, path: steps.length > 0 ? formatSteps(steps) : undefined },
    ...{ message: `this brings back a change that ${by} rolled back at ${at}`, refused: false, remedies },
  }));
}

/** The changes that were rolled back, and that the code has but the state does not. */
export function findReturning({ code, state }: Facts): RolledBack[] {
  const { rolledBack = [] } = state.memory;
  if (rolledBack.length === 0 || code.isDestroy || code.stack.rollback) return [];
  const declared = new Map(code.objects.map(({ key, manifest }) => [key, manifest]));
  const recorded = new Map(state.objects.map((held) => [held.key, held]));
  return rolledBack.filter(({ object, steps, trace }) => {
    if (steps.length > 0 && !declared.has(object)) return false;
    if (!hasTrace(valueAlong(declared.get(object), steps), trace)) return false;
    const held = recorded.get(object);
    return !hasTrace(valueAlong(held && deployedManifest(held.address, held.attributes).body, steps), trace);
  });
}
