import type { Command } from "commander";

export function addSandbox(program: Command): void {
  program.command("sandbox").description("run a DevSpace on loopback");
}
