import type { Command } from "commander";
import { formatOption } from "../lib/options";
import type { UnlockFlags } from "./run";

export function addUnlock(program: Command): void {
  program
    .command("unlock")
    .description("after a killed deploy: say who holds the state's lock, ask, remove it, and repair the state")
    .argument("<stack>", "the stack's name")
    .option("--auto-approve", "do not ask for confirmation")
    .addOption(formatOption())
    .action(async (stack: string, flags: UnlockFlags) => {
      const { unlock } = await import("./run.js");
      await unlock(stack, flags);
    });
}
