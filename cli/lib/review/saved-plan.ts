import { statSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../../core/basics/user-error";
import { canonicalJson, childOf, type Fields } from "../../../core/basics/values";
import type { AppStack, SynthesizedStack } from "../../../client/app/synthesized";
import { EngineError } from "../../../client/terraform/engine";
import { readPlan } from "../../../client/terraform/plan";
import { type Plan, resourcesIn, type StateModule } from "../../../core/terraform/plan-json";
import { isBookkeepingAddress } from "../../../core/contract/addresses";

/** Where `cdktf diff` saves its plan. */
export function defaultPlanFile(stack: AppStack): string {
  return join(stack.publicDirectory, "plan");
}

export async function readSavedPlan(stack: SynthesizedStack, file: string): Promise<Plan> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw unusable(stack, file, "does not exist");
  const plan = await readPlan(stack, file).catch((error: unknown) => {
    throw error instanceof EngineError ? unusable(stack, file, "cannot be read", `\n${error.message}`) : error;
  });
  // `show` reads a state file too.
  if (!plan.configuration) throw unusable(stack, file, "is not a plan");
  return plan;
}

/** Refuses a saved plan that is stale: one that differs from a fresh plan in more than its refresh. */
export function checkFresh(stack: SynthesizedStack, file: string, saved: Plan, fresh: Plan): void {
  const code = changedCode(saved, fresh);
  if (code !== undefined) throw unusable(stack, file, `is stale: the code of ${code} has changed since`);
  const state = changedState(saved, fresh);
  if (state !== undefined) throw unusable(stack, file, `is stale: a deploy has changed ${state} since`);
}

/** Refuses a saved plan that disagrees with the review about protection, or that failed for another reason. */
export function checkVerdict(stack: SynthesizedStack, file: string, saved: Plan, isRefused: boolean): void {
  if (saved.errored && !isRefused) throw unusable(stack, file, "failed, but protection does not refuse this code");
  if (!saved.errored && isRefused) throw unusable(stack, file, "is stale: protection now refuses this change");
}

function unusable({ description }: SynthesizedStack, file: string, reason: string, detail = ""): UserError {
  return new UserError(
    `the plan ${file} ${reason}; run \`cdktf diff ${description.name}\`, or leave out --plan${detail}`,
  );
}

function changedCode(saved: Plan, fresh: Plan): string | undefined {
  const [then, now] = [expressionsOf(saved), expressionsOf(fresh)];
  const rewritten = [...then.keys(), ...now.keys()].find(
    (address) => canonicalJson(then.get(address)) !== canonicalJson(now.get(address)),
  );
  if (rewritten !== undefined) return rewritten;

  // A plan does not include a template's text, so compare the results wherever both plans know them.
  const planned = new Map(saved.resource_changes?.map(({ address, change }) => [address, change.after]));
  return fresh.resource_changes?.find(({ address, change }) => {
    return Object.keys(now.get(address) ?? {}).some((argument) => {
      const values = [planned.get(address), change.after].map((after) => childOf(after, argument));
      return values.every((value) => typeof value === "string") && values[0] !== values[1];
    });
  })?.address;
}

/** The stack's own blocks are left out. They follow from the others, and have paths in the folder that was synthesized. */
function expressionsOf(plan: Plan): Map<string, Fields> {
  const resources = plan.configuration?.root_module?.resources?.filter(({ address }) => !isBookkeepingAddress(address));
  return new Map(resources?.map(({ address, expressions = {} }) => [address, expressions]));
}

function changedState(saved: Plan, fresh: Plan): string | undefined {
  const [then, now] = [saved, fresh].map((plan) => new Map(recordsIn(plan.prior_state?.values?.root_module)));
  const refreshed = new Set(saved.resource_drift?.map(({ address }) => address));
  // The refresh drops what was deleted outside Terraform, and a plan that failed does not say so.
  const added = saved.errored ? [] : [...(now?.keys() ?? [])];
  return [...(then?.keys() ?? []), ...added].find(
    (address) => then?.get(address) !== now?.get(address) && (then?.has(address) || !refreshed.has(address)),
  );
}

/** By address, the attributes that a deploy changes and a refresh does not. */
function recordsIn(module: StateModule | undefined): [string, string][] {
  return resourcesIn(module)
    .filter(({ mode }) => mode === "managed")
    .map(({ address, values }) => [address, canonicalJson([values?.id, values?.yaml_body])]);
}
