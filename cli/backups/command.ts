import { type Command, Option } from "commander";
import type { BackupFlags } from "./backup";
import type { ListFlags } from "./list";
import type { RestoreFlags } from "./restore";
import { formatOption } from "../lib/options";

export function addBackups(program: Command): void {
  program
    .command("backup")
    .description("back an object up now, and wait until that has ended")
    .argument("<stack>", "the stack's name")
    .argument("<kind/name>", "an object of its tenant, such as Postgres/app-db")
    .option("--class <name>", "the BackupClass (default: the class of the object's plan)")
    .addOption(timeoutOption())
    .addOption(formatOption())
    .action(async (stack: string, key: string, flags: BackupFlags) => {
      const { backup } = await import("./backup.js");
      await backup(stack, key, flags);
    });

  program
    .command("backups")
    .description("list the tenant's backups by object, and flag each plan that is overdue")
    .argument("<stack>", "the stack's name")
    .option("--exit-code", "exit with 2 if a plan is overdue")
    .addOption(formatOption())
    .action(async (stack: string, flags: ListFlags) => {
      const { listBackups } = await import("./list.js");
      process.exitCode = await listBackups(stack, flags);
    });

  program
    .command("restore")
    .description("restore an object's data into another object, or in place")
    .argument("<stack>", "the stack's name")
    .argument("<kind/name>", "the object whose data comes back, such as Postgres/app-db")
    .requiredOption("--into <kind/name>", "the object to overwrite; a new, empty object is the safe choice")
    .option("--at <time>", "the moment to restore, with its zone, such as 2026-01-31T02:15:00Z")
    .option("--latest", "restore the newest data, which for a Postgres includes any mistake")
    .option("--confirm <kind/name>", "name the target again, to confirm without a prompt")
    .option("--skip-backup", "do not back the target up first")
    .addOption(timeoutOption())
    .addOption(formatOption())
    .action(async (stack: string, key: string, flags: RestoreFlags) => {
      const { restore } = await import("./restore.js");
      await restore(stack, key, flags);
    });
}

function timeoutOption(): Option {
  return new Option("--timeout <duration>", "how long each job may take, such as 90s, 45m or 2h").default("30m");
}
