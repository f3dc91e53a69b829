import type { Command } from "commander";
import { type Format, formatOption } from "../lib/options";

export function addLogin(program: Command): void {
  program
    .command("login")
    .description("sign in before you run Terraform, which hides the login prompt")
    .argument("<stack>", "the stack's name")
    .addOption(formatOption())
    .action(async (stack: string, { format }: { format: Format }) => {
      const { login } = await import("./run.js");
      await login(stack, format);
    });
}
