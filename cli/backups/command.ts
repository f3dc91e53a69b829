import type { Command } from "commander";
import { formatOption } from "../lib/options";
import type { ListFlags } from "./run";

export function addBackups(program: Command): void {
  program
    .command("backups")
    .description("list the tenant's backups by object, and flag each plan that is overdue")
    .argument("<stack>", "the stack's name")
    .option("--exit-code", "exit with 2 if a plan is overdue")
    .addOption(formatOption())
    .action(async (stack: string, flags: ListFlags) => {
      const { listBackups } = await import("./run.js");
      process.exitCode = await listBackups(stack, flags);
    });
}
