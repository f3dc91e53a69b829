import type { Command } from "commander";
import { formatOption } from "../lib/options";
import type { StatusFlags } from "./run";

export function addStatus(program: Command): void {
  program
    .command("status")
    .description("show whether a stack's objects are ready, and their endpoints")
    .argument("<stack>", "the stack's name")
    .option("--all", "show everything in the stack's tenant, with its owner, size and newest backup")
    .option("--exit-code", "exit with 2 if an object is not ready, or a reference is broken")
    .addOption(formatOption())
    .action(async (stack: string, flags: StatusFlags) => {
      const { status, statusOfTenant } = await import("./run.js");
      process.exitCode = await (flags.all ? statusOfTenant : status)(stack, flags);
    });
}
