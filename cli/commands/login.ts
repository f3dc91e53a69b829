import type { Command } from "commander";

export function addLogin(program: Command): void {
  program.command("login").description("sign in as the stack does");
}
