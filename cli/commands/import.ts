import type { Command } from "commander";

export function addImport(program: Command): void {
  program.command("import").description("print TypeScript for objects that exist");
}
