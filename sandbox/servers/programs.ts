import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";

/** The id of `nobody`, and of its group. */
const NOBODY = 65534;

/** Commands that make a program of root run as `nobody`, which can still use root's files. */
const LAUNCHERS = [
  ["unshare", "--user", `--map-user=${NOBODY}`, `--map-group=${NOBODY}`],
  // Most containers forbid user namespaces.
  [
    ...["setpriv", `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups", "--securebits=+no_setuid_fixup"],
    ...["--inh-caps=+dac_override", "--ambient-caps=+dac_override"],
  ],
];

/** How to run a program that must not run as root, and whom it then runs as. */
export interface OrdinaryUser {
  readonly launcher: readonly string[];
  readonly uid: number;
  readonly gid: number;
}

let found: OrdinaryUser | undefined;

export function ordinaryUser(): OrdinaryUser {
  const [uid = 0, gid = 0] = [process.getuid?.(), process.getgid?.()];
  if (uid !== 0) return { launcher: [], uid, gid };
  if (found) return found;
  const launcher = LAUNCHERS.find(([program = "", ...args]) => spawnSync(program, [...args, "true"]).status === 0);
  if (launcher) return (found = { launcher, uid: NOBODY, gid: NOBODY });
  throw new Error("PostgreSQL and sshd need unshare or setpriv to leave root; install util-linux, or use another user");
}

export interface RunOptions {
  readonly cwd?: string;
  /** The program's whole environment. */
  readonly env?: Readonly<Record<string, string>>;
  readonly input?: string;
  readonly launcher?: readonly string[];
}

/** Runs a program to its end, and resolves to its stdout. Rejects with the last lines that it printed. */
export async function runProgram(program: string, args: readonly string[], options: RunOptions = {}): Promise<string> {
  const { cwd, env = {}, input, launcher = [] } = options;
  const [command, ...rest] = [...launcher, program];
  const child = spawn(command, [...rest, ...args], { cwd, env });
  child.stdin.on("error", () => undefined).end(input);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  if (child.exitCode === 0) return stdout;
  throw new Error(`${path.basename(program)}: ${(stderr || stdout).trim().split("\n").slice(-5).join(" ")}`);
}
