import { loadStack } from "../../client/app/synthesize";
import { printProgress } from "../../client/process/terminal";
import { initialize } from "../../client/terraform/initialize";
import { runToExitCode } from "../lib/deploy/outcome";
import { requireSavedState } from "../../client/terraform/unsaved-state";
import { UserError } from "../../core/basics/user-error";
import { quote } from "../../core/basics/wording";
import { StackRun } from "../lib/deploy/stack-run";
import { isRevisionNumber } from "../lib/history/numbers";
import type { Format } from "../lib/options";
import { prepareRollback } from "./prepare";
import { RollbackTranscript } from "./transcript";

export interface RollbackFlags {
  readonly autoApprove?: boolean;
  readonly format: Format;
}

/** Deploys an earlier revision's settings, and returns the exit code. */
export async function rollback(name: string, revision: string | undefined, flags: RollbackFlags): Promise<number> {
  if (revision !== undefined && !isRevisionNumber(revision)) {
    throw new UserError(`${quote(revision)} is not a revision; give a number that \`history\` lists`);
  }
  const stack = await initialize(await loadStack(name));
  requireSavedState(stack);
  const { configuration, ...prepared } = await prepareRollback(
    stack,
    revision === undefined ? undefined : Number(revision),
  );
  printProgress(`Rolling ${name} back to revision ${prepared.revision}`);

  const transcript = new RollbackTranscript(stack, prepared, flags.format);
  return runToExitCode(transcript, async () => {
    if (configuration) {
      const { config, description, variables, targets } = configuration;
      await new StackRun("deploy", { ...stack, config, description }, transcript, { variables, targets }).run(flags);
    } else transcript.showOutcome(name, "unchanged");
  });
}
