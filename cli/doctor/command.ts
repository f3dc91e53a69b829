import type { Command } from "commander";
import { type Format, formatOption } from "../lib/options";

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("find out why a stack cannot deploy")
    .argument("<stack>", "the stack's name")
    .addOption(formatOption())
    .action(async (stack: string, { format }: { format: Format }) => {
      const { doctor } = await import("./run.js");
      process.exitCode = await doctor(stack, format);
    });
}
