import { readFileSync } from "node:fs";
import { TOKEN_VARIABLE } from "../../core/contract/stack-description";
import { UserError } from "../../core/basics/user-error";
import type { EnvironmentHooks, QueryHooks, QueryOf, ResultOf } from "../../core/contract/hooks";
import { withPartsJoined } from "../../core/contract/long-variables";
import { terraformVariable } from "../../client/api/access";
import { reportFailure } from "../../client/process/failure";
import { CONFIG_FILE, readStack, type SynthesizedStack } from "../../client/app/synthesized";
import { printJson } from "../../client/process/terminal";

// Terraform starts the programs in this folder, in the directory of a synthesized stack.

/** Runs a hook behind an `external` data source, whose protocol is a map of text in and a map of text out. */
export function answerQuery<Hook extends keyof QueryHooks>(
  answer: (query: QueryOf<Hook>, stack: SynthesizedStack) => Promise<ResultOf<Hook>> | ResultOf<Hook>,
): void {
  const query = JSON.parse(readFileSync(0, "utf8")) as QueryOf<Hook>;
  run(async (stack) => printJson(await answer(query, stack)));
}

/** Runs a hook that a provisioner or the provider starts. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller names its hook with it
export function runWithEnvironment<Hook extends keyof EnvironmentHooks>(
  work: (environment: EnvironmentHooks[Hook], stack: SynthesizedStack) => Promise<void>,
): void {
  run((stack) => work(withPartsJoined(process.env) as unknown as EnvironmentHooks[Hook], stack));
}

/** Every hook reads the stack first, which checks the format, so no hook acts on input that it does not understand. */
function run(work: (stack: SynthesizedStack) => Promise<void>): void {
  Promise.resolve().then(currentStack).then(work).catch(reportFailure);
}

function currentStack(): SynthesizedStack {
  const stack = readStack(process.cwd());
  if (stack) return stack;
  throw new UserError(`${CONFIG_FILE} in ${process.cwd()} has lost its "//" entry; synthesize the stack again`);
}

/** Refuses a token that was not set in the environment. A hook would not find it, and would start a hidden login. */
export function requireTokenInEnvironment(hasToken: string): void {
  if (hasToken !== "true" || terraformVariable(TOKEN_VARIABLE) !== undefined) return;
  throw new UserError(
    `${TOKEN_VARIABLE} was set by a flag or a file; set it as TF_VAR_${TOKEN_VARIABLE}, which keeps it out of the state`,
  );
}
