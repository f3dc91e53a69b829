import { Baseline } from "../../core/contract/baseline";
import { toJson } from "../../core/contract/json";
import type { OwnersQuery, OwnersResult } from "../../core/contract/owner-hooks";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { ownerLines } from "../../core/guard/owner-lines";
import type { Forgotten } from "../../core/guard/ownership";
import { checkEdits } from "../api/edit-check";
import { readStackObjects } from "../api/stack-objects";
import type { SynthesizedStack } from "../app/synthesized";
import { printable } from "../process/terminal";
import { ownerVerdict, readRecorded } from "./owners";

export interface PlanCheck {
  /** The answer to Terraform. */
  readonly result: OwnersResult;
  /** The objects that now have another owner, and must leave the state. */
  readonly forgotten: readonly Forgotten[];
  /** The live objects that the code declares. */
  readonly live: ReadonlyMap<string, LiveObject>;
}

/**
 * Compares the state, the code and the live objects' owners, and refuses a plan that would touch another owner's
 * object. As the only check that reads the state, it also takes the baseline for the waits. It writes nothing.
 */
export async function checkPlan(
  stack: SynthesizedStack,
  { caData, proposals }: Partial<OwnersQuery>,
  pulling: Promise<unknown>,
): Promise<PlanCheck> {
  const { description } = stack;
  const read = readStackObjects.bind(undefined, description);
  const [state, { live, refusal: editRefusal }] = await Promise.all([
    pulling,
    proposals === undefined
      ? read(description.objects, caData).then((found) => ({ live: found, refusal: "" }))
      : checkEdits(description, caData, proposals),
  ]);
  const recorded = readRecorded(stack, state);
  const verdict = await ownerVerdict(stack, recorded, live, (objects) => read(objects, caData));
  const awaited = description.cluster === undefined ? description.objects : [];
  const result: OwnersResult = {
    refusal: printable(ownerLines(verdict).join("\n")),
    editRefusal,
    adopted: toJson(verdict.adopted.toSorted()),
    used: toJson(verdict.used),
    baseline: new Baseline(recorded.unfinishedBaseline).extendedBy(awaited.flatMap(({ key }) => live.get(key) ?? [])),
  };
  return { result, forgotten: verdict.forgotten, live };
}
