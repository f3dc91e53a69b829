import type { Command } from "commander";
import { type Format, formatOption } from "../options";

export function addStatus(program: Command): void {
  program
    .command("status")
    .description("show whether a stack's objects are ready, and their endpoints")
    .argument("<stack>", "the stack's name")
    .addOption(formatOption())
    .action(async (stack: string, { format }: { format: Format }) => {
      const { status } = await import("../status/status.js");
      await status(stack, format);
    });
}
