import { spawn } from "node:child_process";
import { UserError } from "../../core/basics/user-error";
import { atExit } from "./at-exit";
import { killWithChildren } from "./kill";

export interface ProgramOptions {
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
  readonly timeoutSeconds: number;
  readonly signal?: AbortSignal;
  /** Ends the program as soon as it prints this to stderr, such as a prompt that nobody would see. */
  readonly stopAt: RegExp;
}

export interface ProgramResult {
  readonly hasSucceeded: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs a program without a terminal. Whatever it has started ends with it. */
export function runProgram(command: string, args: readonly string[], options: ProgramOptions): Promise<ProgramResult> {
  const { env, input, timeoutSeconds, signal, stopAt } = options;
  // A process group of its own lets us kill a login plugin too. A waiting plugin holds a lock on the token cache.
  const child = spawn(command, args, { env: { ...process.env, ...env }, detached: process.platform !== "win32" });
  const stop = (): void => killWithChildren(child);
  const forget = atExit(stop);
  signal?.addEventListener("abort", stop);
  const stdout: Buffer[] = [];
  let stderr = "";
  const timer = setTimeout(() => {
    stderr += `\nno answer within ${timeoutSeconds} seconds`;
    stop();
  }, timeoutSeconds * 1000);

  child.stdin.on("error", () => undefined).end(input);
  child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
  child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
    stderr += chunk;
    if (stopAt.test(stderr)) stop();
  });
  return new Promise<ProgramResult>((resolve, reject) => {
    child.on("error", () => reject(new UserError(`${command} cannot be started; install it and put it on PATH`)));
    child.on("close", (code) =>
      resolve({ hasSucceeded: code === 0, stdout: Buffer.concat(stdout).toString(), stderr }),
    );
  }).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
    forget();
  });
}
