import { spawnSync } from "node:child_process";
import { UserError } from "../../core/basics/user-error";

/** Runs npm with its output on stderr, and returns whether it succeeded. */
export function npm(args: readonly string[], cwd: string): boolean {
  // On Windows npm is a batch file, which only a shell can start. No argument is a user's text.
  const { status, error } = spawnSync("npm", args, {
    cwd,
    stdio: ["inherit", 2, 2],
    shell: process.platform === "win32",
  });
  if (error) throw new UserError(`npm could not be started (${error.message}); put it on PATH`);
  return status === 0;
}
