import path from "node:path";
import { startCommand } from "../../client/process/command";
import { UserError } from "../../core/basics/user-error";
import { sandboxEnvironment } from "../../sandbox/environment";
import type { SandboxFlags } from "./options";
import { withSandbox } from "./session";

export function runInSandbox(command: readonly string[], flags: SandboxFlags): Promise<number> {
  if (!command[0])
    throw new UserError("the command is empty. Name one after --, as in: sandbox run -- cdktf-devspace diff dev");
  return withSandbox(flags, (access, sandbox) => {
    // As in an npm script, the project's own commands are found without npx.
    const PATH = [path.resolve("node_modules", ".bin"), process.env.PATH].join(path.delimiter);
    const { pid, exitCode, interrupt } = startCommand(command, sandboxEnvironment(access, { ...process.env, PATH }));
    sandbox.setGuest(pid);
    return { interrupt, exitCode: exitCode.finally(() => sandbox.setGuest(undefined)) };
  });
}
