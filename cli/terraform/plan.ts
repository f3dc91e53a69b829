import { cpSync, existsSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { BOOKKEEPING } from "../../platform/stack-description";
import { type Fields, valueAt, withValueAt } from "../../platform/values";
import { privateDirectory } from "../private-directory";
import { CONFIG_FILE, type SynthesizedStack } from "../stack/synthesized";
import { printProgress } from "../terminal";
import { EngineError, engineName, runEngine } from "./engine";
import type { Plan } from "./plan-json";

/**
 * Plans the stack's code against its state, with no refresh, no lock and no protection. The copy of the configuration
 * and the plan are in private directories that no deploy looks at, and go with the process.
 */
export async function planUnprotected(stack: SynthesizedStack, variables?: Fields): Promise<Plan> {
  const scratch = privateDirectory();
  const [planFile, variablesFile] = [join(scratch, "plan"), join(scratch, "saved.tfvars.json")];
  if (variables) writeFileSync(variablesFile, JSON.stringify(variables));
  const given = variables ? [`-var-file=${variablesFile}`] : [];
  return initialized(stack, async () => {
    const copy = unprotectedCopy(stack);
    await runEngine(copy, ["plan", "-no-color", "-refresh=false", "-lock=false", `-out=${planFile}`, ...given]);
    return showPlan(copy, planFile, given);
  });
}

/** Reads a plan file. */
export function readPlan(stack: SynthesizedStack, file: string): Promise<Plan> {
  return initialized(stack, () => showPlan(stack.directory, resolve(file), []));
}

async function showPlan(directory: string, file: string, variables: readonly string[]): Promise<Plan> {
  // Only OpenTofu takes variables here, and it needs them only to decrypt.
  const given = /tofu/.test(engineName()) ? variables : [];
  return JSON.parse(await runEngine(directory, ["show", "-no-color", "-json", ...given, file])) as Plan;
}

const NEEDS_INIT = /\b(terraform|tofu)\s+init\b/;

/** Runs `init` only where the engine cannot do without. Like cdktf, it never moves or abandons state by itself. */
async function initialized<T>({ directory }: SynthesizedStack, work: () => Promise<T>): Promise<T> {
  let complaint = "";
  if (existsSync(resolve(directory, process.env.TF_DATA_DIR ?? ".terraform"))) {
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

/** Beside the stack's directory, so that relative paths to modules and assets lead to the same places. */
function unprotectedCopy(stack: SynthesizedStack): string {
  const copy = privateDirectory(dirname(stack.directory));
  for (const entry of readdirSync(stack.directory).filter((name) => name !== CONFIG_FILE && name !== "plan")) {
    const [original, link] = [join(stack.directory, entry), join(copy, entry)];
    if (statSync(original, { throwIfNoEntry: false })?.isDirectory()) symlinkSync(original, link, "junction");
    else cpSync(original, link);
  }
  writeFileSync(join(copy, CONFIG_FILE), JSON.stringify(withoutProtection(stack), undefined, 2));
  return copy;
}

const KNOWN_AFTER_APPLY = "${timestamp()}";

function withoutProtection({ config, description }: SynthesizedStack): unknown {
  const copy = structuredClone(config);
  const addresses = description.objects.filter((object) => object.isProtected).map((object) => object.address);
  for (const address of [`terraform_data.${BOOKKEEPING.guard}`, ...addresses]) {
    const lifecycle = valueAt(copy, ["resource", ...address.split("."), "lifecycle"]);
    delete (lifecycle as Record<string, unknown> | undefined)?.prevent_destroy;
  }
  // Other blocks refer to the preflight, so it stays. While its program is unknown, a plan does not run it.
  return withValueAt(copy, ["data", "external", BOOKKEEPING.preflight, "program"], [KNOWN_AFTER_APPLY]);
}
