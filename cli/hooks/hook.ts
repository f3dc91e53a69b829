import { readFileSync } from "node:fs";
import { type StackDescription, TOKEN_VARIABLE } from "../../platform/stack-description";
import { UserError } from "../../platform/user-error";
import { terraformVariable } from "../cluster/access";
import { reportFailure } from "../failure";
import { CONFIG_FILE, readStack, type SynthesizedStack } from "../stack/synthesized";
import { printJson } from "../terminal";

// Terraform starts the programs in this folder, in the directory of a synthesized stack.

export function currentStack(): StackDescription {
  return currentSynthesizedStack().description;
}

export function currentSynthesizedStack(): SynthesizedStack {
  const stack = readStack(process.cwd());
  if (stack) return stack;
  throw new UserError(`${CONFIG_FILE} in ${process.cwd()} has lost its "//" entry; synthesize the stack again`);
}

/** Speaks the protocol of the `external` data source: a map of text in, and a map of text out. */
export function answerQuery(answer: (query: never) => Promise<object> | object): void {
  const query = JSON.parse(readFileSync(0, "utf8")) as never;
  Promise.resolve(query).then(answer).then(printJson, reportFailure);
}

/** A hook finds the token only in its environment. Without this check it would start a login that nobody sees. */
export function requireTokenInEnvironment(hasToken: string): void {
  if (hasToken !== "true" || terraformVariable(TOKEN_VARIABLE) !== undefined) return;
  throw new UserError(
    `${TOKEN_VARIABLE} was set by a flag or a file; set it as TF_VAR_${TOKEN_VARIABLE}, which keeps it out of the state`,
  );
}
