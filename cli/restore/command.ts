import type { Command } from "commander";
import { formatOption, jobTimeoutOption } from "../lib/options";
import type { RestoreFlags } from "./run";

export function addRestore(program: Command): void {
  program
    .command("restore")
    .description("restore an object's data into another object, or in place")
    .argument("<stack>", "the stack's name")
    .argument("<kind/name>", "the object whose data comes back, such as Postgres/app-db")
    .requiredOption("--into <kind/name>", "the object to overwrite, or with --create the new copy")
    .option("--create", "make the target, with the version and size that the source had")
    .option("--at <time>", "the moment to restore, with its zone, such as 2026-01-31T02:15:00Z")
    .option("--latest", "restore the newest data, which for a Postgres includes any mistake")
    .option("--confirm <kind/name>", "name the target again, to confirm without a prompt")
    .option("--skip-backup", "do not back the target up first")
    .addOption(jobTimeoutOption())
    .addOption(formatOption())
    .action(async (stack: string, key: string, flags: RestoreFlags) => {
      const { restore } = await import("./run.js");
      await restore(stack, key, flags);
    });
}
