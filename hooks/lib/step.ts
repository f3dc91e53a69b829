import { appendFileSync } from "node:fs";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { printable } from "../../client/process/terminal";
import { UserError } from "../../core/basics/user-error";
import { PROGRESS_VARIABLE } from "../../core/contract/guard-hooks";
import type { Finding } from "../../core/guard/finding";
import { printRefusals } from "../../core/guard/printer";

// What the steps of the guard share.

/** Terraform applies a saved plan as it was made, whatever has been synthesized since. The step would judge other code. */
export function requireSameCode(code: string, { description }: SynthesizedStack): void {
  if (code === description.codeHash) return;
  throw new UserError(`other code for ${description.name} was synthesized after this plan was made; plan again`);
}

export function stopIfRefused(findings: readonly Finding[], { description }: SynthesizedStack): void {
  const refusal = printRefusals(description.allowDestroy, findings);
  if (refusal !== "") throw new UserError(refusal);
}

const TERMINAL = process.platform === "win32" ? "\\\\.\\CONOUT$" : "/dev/tty";

/** Terraform shows nothing that a data source prints. So a line goes to our command, or else straight to the terminal. */
export function reportProgress(line: string): void {
  try {
    appendFileSync(process.env[PROGRESS_VARIABLE] || TERMINAL, `${printable(line)}\n`);
  } catch {
    // There is no terminal.
  }
}
