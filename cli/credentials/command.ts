import type { Command } from "commander";
import { type Format, formatOption } from "../lib/options";

export function addCredentials(program: Command): void {
  program
    .command("credentials")
    .description("print an object's passwords and connection strings, or a cluster's kubeconfig")
    .argument("<stack>", "the stack's name")
    .argument("<kind/name>", "an object of its tenant, such as Postgres/app-db")
    .addOption(formatOption("env"))
    .action(async (stack: string, key: string, { format }: { format: Format | "env" }) => {
      const { credentials } = await import("./run.js");
      await credentials(stack, key, format);
    });
}
