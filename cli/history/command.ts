import type { Command } from "commander";
import { type Format, formatOption } from "../lib/options";

export function addHistory(program: Command): void {
  program
    .command("history")
    .description("list the revisions of a stack that its state bucket keeps")
    .argument("<stack>", "the stack's name")
    .addOption(formatOption())
    .action(async (stack: string, { format }: { format: Format }) => {
      const { history } = await import("./run.js");
      await history(stack, format);
    });
}
