import { type Command, Option } from "commander";
import { type Format, formatOption, platformOption } from "../lib/options";
import type { SandboxFlags } from "./options";

export function addSandbox(program: Command): void {
  const sandbox = program.command("sandbox").description("run a local stand-in for DevSpace, with no cloud account");

  addFlags(sandbox.command("run"))
    .description("run a command in a fresh sandbox, and exit with its exit code")
    .argument("<command...>", "the command and its arguments, after --")
    .passThroughOptions()
    .action(async (command: string[], flags: SandboxFlags) => {
      const { runInSandbox } = await import("./run.js");
      process.exitCode = await runInSandbox(command, flags);
    });

  addFlags(sandbox.command("up"))
    .description("keep a sandbox running until Ctrl-C, for other shells to join")
    .addOption(formatOption())
    .action(async (flags: SandboxFlags & { format: Format }) => {
      const { keepSandboxUp } = await import("./up.js");
      process.exitCode = await keepSandboxUp(flags, flags.format);
    });
}

function addFlags(command: Command): Command {
  const tenant = new Option("--tenant <name>", "a tenant to create; may be repeated (default: the app's tenants)");
  const definitions = new Option("--definitions <file>", "also serve the kinds of these ApplicationDefinitions");
  return command
    .addOption(tenant.argParser((name, earlier: string[] | undefined) => [...(earlier ?? []), name]))
    .addOption(platformOption().default(undefined, "the app's, or devspace"))
    .addOption(definitions.conflicts("cozystackApi"))
    .option("--cozystack-api <program>", "run Cozystack's own API server in place of the stand-in")
    .option("--cozystack-source <directory>", "the source of that server's release, for its kinds and roles");
}
