import { cpSync, existsSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ADOPTION_GUARD, BOOKKEEPING, GUARD, PLAN_CHECKS, PREFLIGHT } from "../../core/contract/addresses";
import { type Fields, valueAt, withValueAt } from "../../core/basics/values";
import { asReviewCopy } from "../../core/contract/reference-hooks";
import { privateDirectory } from "../process/private-directory";
import { CONFIG_FILE, type SynthesizedStack } from "../app/synthesized";
import { printProgress } from "../process/terminal";
import { dataDirectory, EngineError, engineName, runEngine } from "./engine";
import { runWithLock } from "./locked-run";
import type { Plan, StateModule } from "../../core/terraform/plan-json";

export interface PlanOptions {
  readonly variables?: Fields;
  /** Has the providers read each resource first. */
  readonly refresh?: boolean;
  readonly destroy?: boolean;
}

export interface SaveOptions {
  readonly destroy: boolean;
  readonly refresh: boolean;
  /** Called as the engine starts, which is after any `init`. Returns more variables for its environment. */
  readonly onStart?: () => NodeJS.ProcessEnv;
}

/** A plan that can be applied. Its file holds secrets, so it is in a private directory that is deleted on exit. */
export interface SavedPlan {
  readonly file: string;
  /** The addresses that the plan changes, as far as its printed output tells. */
  readonly changed: readonly string[];
  /** Reads the file. */
  read(): Promise<Plan>;
}

/** Plans as `cdktf deploy` or `cdktf destroy` does: with the state's lock and every check. */
export async function savePlan(
  stack: SynthesizedStack,
  { destroy, refresh, onStart }: SaveOptions,
): Promise<SavedPlan> {
  const file = join(privateDirectory(), "plan");
  const mode = [`-refresh=${refresh}`, ...(destroy ? ["-destroy"] : [])];
  const changed: string[] = [];
  const onLine = (line: string): void => {
    changed.push(...(/^ {2}# (\S+) .*\b(?:will|must) be /.exec(line)?.slice(1) ?? []));
  };
  await initialized(stack, () =>
    runWithLock(stack.directory, ["plan", "-no-color", "-lock=true", `-out=${file}`, ...mode], onLine, onStart?.()),
  );
  return { file, changed, read: () => showPlan(stack.directory, file, []) };
}

/**
 * Plans the stack's code against its state, with no lock and no protection. The copy of the configuration and the plan
 * are in private directories that no deploy uses, and that are deleted on exit.
 */
export async function planUnprotected(stack: SynthesizedStack, options: PlanOptions = {}): Promise<Plan> {
  const { variables, refresh = false, destroy = false } = options;
  const scratch = privateDirectory();
  const [planFile, variablesFile] = [join(scratch, "plan"), join(scratch, "saved.tfvars.json")];
  if (variables) writeFileSync(variablesFile, JSON.stringify(variables));
  const given = variables ? [`-var-file=${variablesFile}`] : [];
  return initialized(stack, async () => {
    const copy = unprotectedCopy(stack);
    const mode = [`-refresh=${refresh}`, ...(destroy ? ["-destroy"] : [])];
    await runEngine(copy, ["plan", "-no-color", "-lock=false", `-out=${planFile}`, ...mode, ...given]);
    return showPlan(copy, planFile, given);
  });
}

/** Reads a plan file. */
export function readPlan(stack: SynthesizedStack, file: string): Promise<Plan> {
  return initialized(stack, () => showPlan(stack.directory, resolve(file), []));
}

/** The resources in the stack's state. */
export async function readState(stack: SynthesizedStack): Promise<StateModule | undefined> {
  const state = await initialized(stack, () => runEngine(stack.directory, ["show", "-no-color", "-json"]));
  return (JSON.parse(state) as Plan["prior_state"])?.values?.root_module;
}

async function showPlan(directory: string, file: string, variables: readonly string[]): Promise<Plan> {
  // Only OpenTofu takes variables here, and it needs them only to decrypt.
  const given = /tofu/.test(engineName()) ? variables : [];
  return JSON.parse(await runEngine(directory, ["show", "-no-color", "-json", ...given, file])) as Plan;
}

const NEEDS_INIT = /\b(terraform|tofu)\s+init\b/;

/** Runs `work`, with an `init` first only if Terraform needs it. Like cdktf, it never migrates or abandons state. */
export async function initialized<T>({ directory }: SynthesizedStack, work: () => Promise<T>): Promise<T> {
  let complaint = "";
  if (existsSync(dataDirectory(directory))) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof EngineError) || !NEEDS_INIT.test(error.output)) throw error;
      complaint = error.output;
    }
  }
  printProgress(`Running ${engineName()} init`);
  const upgrade = /init\s+-upgrade/.test(complaint) ? ["-upgrade"] : [];
  await runEngine(directory, ["init", "-no-color", "-lock=false", ...upgrade]);
  return work();
}

/**
 * A copy of the stack without protection. It is beside the original, so that relative paths to modules and assets work.
 */
function unprotectedCopy(stack: SynthesizedStack): string {
  const copy = privateDirectory(dirname(stack.directory));
  for (const entry of readdirSync(stack.directory).filter((name) => name !== CONFIG_FILE && name !== "plan")) {
    const [original, link] = [join(stack.directory, entry), join(copy, entry)];
    if (statSync(original, { throwIfNoEntry: false })?.isDirectory()) symlinkSync(original, link, "junction");
    else cpSync(original, link);
  }
  writeFileSync(join(copy, CONFIG_FILE), JSON.stringify(asReviewCopy(withoutProtection(stack)), undefined, 2));
  return copy;
}

const KNOWN_AFTER_APPLY = "${timestamp()}";

function withoutProtection({ config, description }: SynthesizedStack): unknown {
  const copy = structuredClone(config);
  const addresses = description.objects.filter((object) => object.isProtected).map((object) => object.address);
  for (const address of [GUARD, ADOPTION_GUARD, ...addresses]) {
    const lifecycle = valueAt(copy, ["resource", ...address.split("."), "lifecycle"]);
    delete (lifecycle as Record<string, unknown> | undefined)?.prevent_destroy;
  }
  // Other blocks refer to the checks, so they must stay. An unknown `program` keeps the plan from running them.
  // A workload stack's preflight does run, since it decides what is replaced. It only may not fail the plan.
  return PLAN_CHECKS.filter((address) => valueAt(copy, address.split("."))).reduce(
    (changed, address) =>
      address === PREFLIGHT && description.cluster !== undefined
        ? withValueAt(changed, [...address.split("."), "lifecycle"], undefined)
        : withValueAt(changed, [...address.split("."), "program"], [KNOWN_AFTER_APPLY]),
    withValueAt(copy, ["locals", BOOKKEEPING.adoptedKeys], []),
  );
}
