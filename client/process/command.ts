import { spawn } from "node:child_process";
import fs from "node:fs";
import { UserError } from "../../core/basics/user-error";
import { exitCodeOf } from "./at-exit";

/** A user's command that runs on this terminal. */
export interface RunningCommand {
  readonly pid: number | undefined;
  /** As a shell would report it. */
  readonly exitCode: Promise<number>;
  /** Passes on a signal that this process got. */
  readonly interrupt: (signal: NodeJS.Signals) => void;
}

export function startCommand([program = "", ...args]: readonly string[], env: NodeJS.ProcessEnv): RunningCommand {
  const child = spawn(program, args, { env, stdio: "inherit" });
  return {
    pid: child.pid,
    exitCode: new Promise((resolve, reject) => {
      child.on("error", (error: NodeJS.ErrnoException) => {
        const reason = error.code === "ENOENT" ? "it was not found" : error.message;
        reject(new UserError(`could not run ${JSON.stringify(program)}: ${reason}. Check its name and PATH.`));
      });
      child.on("exit", (code, signal) => resolve(signal ? exitCodeOf(signal) : (code ?? 1)));
    }),
    interrupt(signal) {
      // The terminal already sends Ctrl-C to the command, and a second one makes Terraform quit without saving its state.
      if (signal !== "SIGINT" || !isInForeground()) child.kill(signal);
    },
  };
}

/** Whether this process's group is the one to which its terminal sends Ctrl-C. */
function isInForeground(): boolean {
  if (process.platform !== "linux") return process.stdin.isTTY || process.stderr.isTTY;
  const stat = fs.readFileSync("/proc/self/stat", "utf8");
  const [, , group, , , foregroundGroup] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return group === foregroundGroup;
}
