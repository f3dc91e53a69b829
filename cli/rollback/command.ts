import type { Command } from "commander";
import { formatOption } from "../lib/options";
import type { RollbackFlags } from "./run";

export function addRollback(program: Command): void {
  program
    .command("rollback")
    .description("put back the settings of an earlier revision, and delete no data")
    .argument("<stack>", "the stack's name")
    .argument("[revision]", "a number that `history` lists; by default the one before the last")
    .option("--auto-approve", "do not ask for confirmation")
    .addOption(formatOption())
    .action(async (stack: string, revision: string | undefined, flags: RollbackFlags) => {
      const { rollback } = await import("./run.js");
      process.exitCode = await rollback(stack, revision, flags);
    });
}
