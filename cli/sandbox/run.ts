import { spawn } from "node:child_process";
import path from "node:path";
import { exitCodeOf } from "../../client/process/at-exit";
import { UserError } from "../../core/basics/user-error";
import { sandboxEnvironment } from "../../sandbox/environment";
import { isInForeground } from "../../sandbox/processes";
import type { SandboxFlags } from "./options";
import { withSandbox } from "./session";

export function runInSandbox([program = "", ...args]: readonly string[], flags: SandboxFlags): Promise<number> {
  if (program === "")
    throw new UserError("the command is empty. Name one after --, as in: sandbox run -- cdktf-devspace diff dev");
  return withSandbox(flags, (access, sandbox) => {
    // As in an npm script, the project's own commands are found without npx.
    const PATH = [path.resolve("node_modules", ".bin"), process.env.PATH].join(path.delimiter);
    const child = spawn(program, args, { env: sandboxEnvironment(access, { ...process.env, PATH }), stdio: "inherit" });
    sandbox.setGuest(child.pid);
    return {
      exitCode: new Promise((resolve, reject) => {
        child.on("error", (error: NodeJS.ErrnoException) => {
          const reason = error.code === "ENOENT" ? "it was not found" : error.message;
          reject(new UserError(`could not run ${JSON.stringify(program)}: ${reason}. Check its name and PATH.`));
        });
        child.on("exit", (code, signal) => {
          sandbox.setGuest(undefined);
          resolve(signal ? exitCodeOf(signal) : (code ?? 1));
        });
      }),
      interrupt(signal) {
        // The terminal already sends Ctrl-C to the command, and a second Ctrl-C makes Terraform quit without saving its
        // state.
        if (signal !== "SIGINT" || !isInForeground()) child.kill(signal);
      },
    };
  });
}
