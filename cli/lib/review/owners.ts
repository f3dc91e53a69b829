import type { SynthesizedStack } from "../../../client/app/synthesized";
import { ownerVerdict, readRecorded } from "../../../client/terraform/owners";
import type { LiveObject } from "../../../core/kubernetes/live-object";
import { type OwnerVerdict, WHOLE_STATE } from "../../../core/guard/ownership";
import type { Subject } from "../../../core/terraform/subject";
import { readVisibleObjects } from "./backups";

/** The result of the plan-time ownership check, given the stack's state file and its live objects. */
export async function readOwnerVerdict(
  stack: SynthesizedStack,
  pulling: Promise<unknown>,
  reading: Promise<ReadonlyMap<string, LiveObject>>,
): Promise<OwnerVerdict> {
  const [state, declared] = await Promise.all([pulling, reading]);
  return ownerVerdict(stack, readRecorded(stack, state), declared, (objects) =>
    readVisibleObjects(stack.description, objects),
  );
}

/**
 * The objects as a deploy treats them: it forgets those with another owner, and does nothing in another project's
 * state.
 */
export function asOwned(subjects: readonly Subject[], verdict: OwnerVerdict | undefined): readonly Subject[] {
  if (!verdict) return subjects;
  if (verdict.refusals.some(({ object }) => object === WHOLE_STATE)) return [];
  const forgotten = new Set(verdict.forgotten.map(({ key }) => key));
  return subjects.map((subject) =>
    forgotten.has(subject.key) && !subject.after ? { ...subject, action: "forget", leavesGuard: false } : subject,
  );
}
