import type { Command } from "commander";
import { addConnectOptions, splitCommand } from "../lib/options";
import type { ConnectFlags } from "./run";

export function addConnect(program: Command): void {
  addConnectOptions(program.command("connect"))
    .description("run a command, or the kind's own client, that can reach a stack's services")
    .usage("[options] <stack> <kind/name...> [-- command...]")
    .argument("<stack>", "the stack's name")
    .argument("<kind/name...>", "services of its tenant, such as Postgres/app-db; then -- and the command")
    .action(async (stack: string, operands: string[], flags: ConnectFlags) => {
      const { own: keys, command } = splitCommand(operands);
      const { connect } = await import("./run.js");
      process.exitCode = await connect(stack, keys, command, flags);
    });
}
