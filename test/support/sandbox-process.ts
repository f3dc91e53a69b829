import { type ChildProcess, spawn } from "node:child_process";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { exitCodeOf } from "../../client/process/at-exit";

/** The compiled command, to be run with `process.execPath`. */
export const CLI = path.join(__dirname, "..", "..", "dist", "cli", "main.js");

export interface RunOptions {
  /** Added to the environment; `undefined` removes a variable. */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  input?: string;
  /** Gives the command a process group of its own, so that `process.kill(-child.pid)` takes its children too. */
  detached?: boolean;
}

export interface RunResult {
  code: number;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcess;
  /** What it has printed so far. */
  output: { stdout: string; stderr: string };
  result: Promise<RunResult>;
}

/** Starts a command with exactly the environment given, or else with this process's. */
export function start(command: string, args: readonly string[], { input, ...options }: RunOptions = {}): Running {
  const child = spawn(command, args, { env: process.env, ...options });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  child.stdin.on("error", () => undefined).end(input);
  const result = new Promise<RunResult>((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code, signal) => resolve({ code: code ?? exitCodeOf(signal!), ...output }));
  });
  return { child, output, result };
}

/** The output of a command that must succeed. */
export async function succeed(running: Promise<RunResult>): Promise<string> {
  const { code, stdout, stderr } = await running;
  if (code !== 0) throw new Error(`exit code ${code}\n${stdout}\n${stderr}`);
  return stdout;
}

/** Waits for `look` to give something truthy, and returns that. */
export async function eventually<T>(look: () => T | Promise<T>, seconds = 60): Promise<NonNullable<T>> {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const found = await look();
    if (found) return found;
    if (Date.now() > deadline) throw new Error(`still false after ${seconds} s: ${look}`);
    await sleep(100);
  }
}
