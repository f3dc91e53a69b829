import type { Command } from "commander";
import { formatOption, jobTimeoutOption } from "../lib/options";
import type { BackupFlags } from "./run";

export function addBackup(program: Command): void {
  program
    .command("backup")
    .description("back an object up now, and wait until that has ended")
    .argument("<stack>", "the stack's name")
    .argument("<kind/name>", "an object of its tenant, such as Postgres/app-db")
    .option("--class <name>", "the BackupClass (default: the class of the object's plan)")
    .addOption(jobTimeoutOption())
    .addOption(formatOption())
    .action(async (stack: string, key: string, flags: BackupFlags) => {
      const { backup } = await import("./run.js");
      await backup(stack, key, flags);
    });
}
