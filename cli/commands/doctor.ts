import type { Command } from "commander";

export function addDoctor(program: Command): void {
  program.command("doctor").description("find out why a stack cannot deploy");
}
