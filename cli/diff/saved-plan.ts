import { statSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../platform/user-error";
import { canonicalJson, childOf, type Fields, mapValues } from "../../platform/values";
import type { SynthesizedStack } from "../stack/synthesized";
import { EngineError } from "../terraform/engine";
import { readPlan } from "../terraform/plan";
import { isBookkeeping, type Plan, PREFLIGHT, type StateModule } from "../terraform/plan-json";

/** Where `cdktf diff` saves its plan. */
export function defaultPlanFile(stack: SynthesizedStack): string {
  return join(stack.directory, "plan");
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

/** Refuses a saved plan that differs from a fresh one with the same variables in more than its refresh. */
export function checkFresh(stack: SynthesizedStack, file: string, saved: Plan, fresh: Plan): void {
  const code = changedCode(saved, fresh);
  if (code !== undefined) throw unusable(stack, file, `is stale: the code of ${code} has changed since`);
  const state = changedState(saved, fresh);
  if (state !== undefined) throw unusable(stack, file, `is stale: a deploy has changed ${state} since`);
}

/** A plan that failed is worth a report only if protection is why. */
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

  // A plan does not repeat the text of a template, so its result is compared wherever both plans know it.
  const planned = new Map(saved.resource_changes?.map(({ address, change }) => [address, change.after]));
  return fresh.resource_changes?.find((resource) => {
    const { address, change } = resource;
    return Object.keys(isBookkeeping(resource) ? {} : (now.get(address) ?? {})).some((argument) => {
      const values = [planned.get(address), change.after].map((after) => childOf(after, argument));
      return values.every((value) => typeof value === "string") && values[0] !== values[1];
    });
  })?.address;
}

function expressionsOf(plan: Plan): Map<string, Fields> {
  return new Map(
    plan.configuration?.root_module?.resources?.map(({ address, expressions = {} }) => {
      const isPreflight = address === PREFLIGHT;
      return [address, mapValues(expressions, (value, name) => (isPreflight && name === "program" ? null : value))];
    }),
  );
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

/** By address, what no refresh changes and every deploy does. */
function recordsIn(module: StateModule | undefined): [string, string][] {
  const own = (module?.resources ?? [])
    .filter(({ mode }) => mode === "managed")
    .map(({ address, values }): [string, string] => [address, canonicalJson([values?.id, values?.yaml_body])]);
  return [...own, ...(module?.child_modules ?? []).flatMap(recordsIn)];
}
