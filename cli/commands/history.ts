import type { Command } from "commander";

export function addHistory(program: Command): void {
  program.command("history").description("list a stack's past revisions");
}
