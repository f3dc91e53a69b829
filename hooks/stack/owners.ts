import type { SynthesizedStack } from "../../client/app/synthesized";
import { runEngine } from "../../client/terraform/engine";
import { offeredResult } from "../../client/terraform/head-start";
import { useParentEngine } from "../../client/terraform/parent-engine";
import { checkPlan } from "../../client/terraform/plan-check";
import { pullState } from "../../client/terraform/pull-state";
import type { OwnersQuery, OwnersResult } from "../../core/contract/owner-hooks";
import type { Forgotten } from "../../core/guard/ownership";
import { answerQuery, requireTokenInEnvironment } from "../lib/hook";

/** Runs the check of every plan, unless `deploy` has just run it on the same state and code. */
async function owners(query: OwnersQuery, stack: SynthesizedStack): Promise<OwnersResult> {
  requireTokenInEnvironment(query.hasToken);
  useParentEngine();
  const pulling = pullState(stack);
  const offered = await offeredResult(query, pulling);
  if (offered) return offered;
  const { result, forgotten } = await checkPlan(stack, query, pulling);
  if (forgotten.length > 0) await forget(stack, forgotten);
  return result;
}

/**
 * Removes objects from the state. Terraform deletes what has left the code unless synth wrote a `removed` block, but
 * synth cannot know who owns an object. So the state is edited here, under the running plan's lock. That plan has
 * already read the old state, so it must then fail.
 */
async function forget({ directory }: SynthesizedStack, objects: readonly Forgotten[]): Promise<void> {
  const addresses = objects.flatMap((object) => object.addresses);
  await runEngine(directory, ["state", "rm", "-no-color", "-lock=false", ...addresses]);
}

answerQuery<"stack/owners">(owners);
