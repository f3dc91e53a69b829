import type { Command } from "commander";
import type { DeployFlags } from "../lib/deploy/deploy";
import { formatOption } from "../lib/options";

export function addDeploy(program: Command): void {
  addCommand(program, "deploy", "review a change, ask, apply exactly that plan, and wait until it runs").option(
    "--expect <digest>",
    "refuse unless the change has this digest from `diff`; repeat it for each stack that changes",
    (digest: string, earlier: string[] | undefined) => [...(earlier ?? []), digest],
  );
  addCommand(program, "destroy", "show what would be deleted, ask, and delete a stack's objects");
}

function addCommand(program: Command, verb: "deploy" | "destroy", description: string): Command {
  return program
    .command(verb)
    .description(description)
    .argument("<stacks...>", "the stacks' names, in any order")
    .option("--auto-approve", "do not ask for confirmation")
    .addOption(formatOption())
    .action(async (stacks: string[], flags: DeployFlags) => {
      const { deploy } = await import("../lib/deploy/deploy.js");
      process.exitCode = await deploy(verb, stacks, flags);
    });
}
