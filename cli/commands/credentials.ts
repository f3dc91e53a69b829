import type { Command } from "commander";

export function addCredentials(program: Command): void {
  program.command("credentials").description("print an object's generated secrets");
}
