import type { Command } from "commander";
import type { ConnectFlags } from "./run";

export function addConnect(program: Command): void {
  program
    .command("connect")
    .description("run a command, or the kind's own client, that can reach a stack's services")
    .usage("[options] <stack> <kind/name...> [-- command...]")
    .argument("<stack>", "the stack's name")
    .argument("<kind/name...>", "services of its tenant, such as Postgres/app-db; then -- and the command")
    .option("--user <user>", "whom to sign in as (default: the only user)")
    .option("--database <database>", "the database or virtual host (default: the user's only one)")
    .option("--via <[login@]kind/name>", "the virtual machine to go through (default: the tenant's only one)")
    .action(async (stack: string, operands: string[], flags: ConnectFlags) => {
      // Commander drops the --, and joins what follows it to the services.
      const dashes = process.argv.indexOf("--");
      const command = dashes < 0 ? [] : process.argv.slice(dashes + 1);
      const keys = operands.slice(0, Math.max(0, operands.length - command.length));
      const { connect } = await import("./run.js");
      process.exitCode = await connect(stack, keys, command, flags);
    });
}
