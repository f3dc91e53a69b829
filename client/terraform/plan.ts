import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Fields, valueAt, withValueAt } from "../../core/basics/values";
import { CHECK } from "../../core/contract/addresses";
import type { CheckQuery } from "../../core/contract/guard-hooks";
import { asReviewCopy } from "../../core/contract/reference-hooks";
import type { Plan, StateModule } from "../../core/terraform/plan-json";
import { CONFIG_FILE, type SynthesizedStack } from "../app/synthesized";
import { privateDirectory } from "../process/private-directory";
import { engineName, runEngine } from "./engine";
import { runWithLock } from "./locked-run";

// Each of these takes an initialized stack, whose directory is private to this process.

export interface PlanOptions {
  /** A plan that may be applied takes the state's lock, and needs all that the stack reads to exist. */
  readonly isForApply?: boolean;
  /** Has the providers read each resource first. */
  readonly refresh?: boolean;
  readonly destroy?: boolean;
  readonly variables?: Fields;
  /** Limits the plan to these addresses and what they depend on. */
  readonly targets?: readonly string[];
}

export interface SavedPlan {
  /** It holds secrets, so it is in a private directory that is deleted on exit. */
  readonly file: string;
  readonly plan: Plan;
}

/**
 * Plans for a command that shows the check's verdict and refuses by itself. A failed plan would lack the objects, so
 * neither the check nor `prevent_destroy` fails this one. The gate and the sentinel still guard its apply.
 */
export async function makePlan(
  stack: SynthesizedStack,
  options: PlanOptions = {},
): Promise<{ file: string; reading: Promise<Plan> }> {
  const { isForApply = false, refresh = false, destroy = false, variables, targets = [] } = options;
  const scratch = privateDirectory();
  const [file, variablesFile] = [join(scratch, "plan"), join(scratch, "saved.tfvars.json")];
  if (variables) writeFileSync(variablesFile, JSON.stringify(variables));
  const given = variables ? [`-var-file=${variablesFile}`] : [];
  const config = isForApply ? reviewedConfig(stack) : asReviewCopy(reviewedConfig(stack));
  // The engine quotes the line that an error is about, which must not be the whole file.
  writeFileSync(join(stack.directory, CONFIG_FILE), JSON.stringify(config, null, 1));

  const mode = [`-lock=${isForApply}`, `-refresh=${refresh}`, ...(destroy ? ["-destroy"] : [])];
  mode.push(...targets.map((address) => `-target=${address}`));
  await (isForApply ? runWithLock : runEngine)(stack, ["plan", "-no-color", `-out=${file}`, ...mode, ...given]);
  // Only OpenTofu takes variables here, and it needs them only to decrypt.
  return { file, reading: readPlan(stack, file, /tofu/.test(engineName()) ? given : []) };
}

export async function readPlan(stack: SynthesizedStack, file: string, flags: readonly string[] = []): Promise<Plan> {
  return JSON.parse(await runEngine(stack, ["show", "-no-color", "-json", ...flags, resolve(file)])) as Plan;
}

/** The resources in the stack's state, with what their providers mark as sensitive. */
export async function readState(stack: SynthesizedStack): Promise<StateModule | undefined> {
  const state = await runEngine(stack, ["show", "-no-color", "-json"]);
  return (JSON.parse(state) as Plan["prior_state"])?.values?.root_module;
}

function reviewedConfig({ config, description }: SynthesizedStack): unknown {
  const copy = structuredClone(config);
  for (const { address } of description.objects.filter(({ isProtected }) => isProtected)) {
    const lifecycle = valueAt(copy, ["resource", ...address.split("."), "lifecycle"]);
    delete (lifecycle as Record<string, unknown> | undefined)?.prevent_destroy;
  }
  return withValueAt(copy, [...CHECK.split("."), "query", "isReviewed" satisfies keyof CheckQuery], "true");
}
