import { spawn } from "node:child_process";
import { UserError } from "../../platform/user-error";
import { sandboxEnvironment } from "../../sandbox/environment";
import { isInForeground, signalExitCode } from "../../sandbox/processes";
import type { SandboxFlags } from "./options";
import { withSandbox } from "./session";

export function runInSandbox([program = "", ...args]: readonly string[], flags: SandboxFlags): Promise<number> {
  if (program === "")
    throw new UserError("the command is empty. Name one after --, as in: sandbox run -- cdktf diff dev");
  return withSandbox(flags, (access, sandbox) => {
    const child = spawn(program, args, { env: sandboxEnvironment(access), stdio: "inherit" });
    sandbox.setGuest(child.pid);
    return {
      exitCode: new Promise((resolve, reject) => {
        child.on("error", (error: NodeJS.ErrnoException) => {
          const reason = error.code === "ENOENT" ? "it was not found" : error.message;
          reject(new UserError(`could not run ${JSON.stringify(program)}: ${reason}. Check its name and PATH.`));
        });
        child.on("exit", (code, signal) => {
          sandbox.setGuest(undefined);
          resolve(signal ? signalExitCode(signal) : (code ?? 1));
        });
      }),
      interrupt(signal) {
        // The terminal sends Ctrl-C to the command too, and on a second one Terraform quits without saving its state.
        if (signal !== "SIGINT" || !isInForeground()) child.kill(signal);
      },
    };
  });
}
