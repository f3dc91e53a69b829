import type { Command } from "commander";
import { formatOption } from "../lib/options";
import type { HistoryFlags } from "./run";

export function addHistory(program: Command): void {
  program
    .command("history")
    .description("list the revisions of a stack: what changed, who deployed it, and from which commit")
    .argument("<stack>", "the stack's name")
    .option("--since <time>", "only those since a time, such as 12h, 7d, 2026-12-01 or 2026-12-01T09:00Z")
    .addOption(formatOption())
    .action(async (stack: string, flags: HistoryFlags) => {
      const { history } = await import("./run.js");
      await history(stack, flags);
    });
}
