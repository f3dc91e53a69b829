import { type ChildProcessByStdio, spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { UserError } from "../../core/basics/user-error";
import { PROVIDER_LOCK_FILE } from "../../core/contract/provider-lock";
import { atExit } from "../process/at-exit";

/** Terraform, or whatever TERRAFORM_BINARY_NAME makes cdktf run. */
export function engineName(): string {
  return process.env.TERRAFORM_BINARY_NAME || "terraform";
}

/** Where the engine runs. */
export interface Workplace {
  readonly directory: string;
  /** Where `init` has put the providers and the backend's settings, if that is not where the engine would look. */
  readonly dataDirectory?: string;
}

export function findDataDirectory({ directory, dataDirectory }: Workplace): string {
  return dataDirectory ?? resolve(directory, process.env.TF_DATA_DIR || ".terraform");
}

/** The engine that has initialized a directory. Plain `tofu apply` sets no variable, but its lock file names its registry. */
export function findEngine({ directory }: Workplace): string {
  const lockFile = join(directory, PROVIDER_LOCK_FILE);
  const isTofu = existsSync(lockFile) && readFileSync(lockFile, "utf8").includes('provider "registry.opentofu.org');
  return process.env.TERRAFORM_BINARY_NAME || (isTofu ? "tofu" : "terraform");
}

/** Our advice for the failures where Terraform's own advice does not fit this command, or would do harm. */
function remedyFor(output: string, stack: string): string {
  const variable = /input\s+variable\s+"(\w+)"\s+is\s+not\s+set/.exec(output)?.[1];
  if (variable) return `\n\nSet it in the environment, as TF_VAR_${variable}.`;
  const unlock = `run \`cdktf-devspace unlock ${stack}\``;
  if (/Failed to (save|persist) state|Error releasing the state lock/.test(output)) {
    return `\n\nOnce the bucket can be reached again, ${unlock} on this machine, and deploy again.`;
  }
  if (/Lock Info:\s+ID:/.test(output)) {
    return `\n\nAnother deploy holds the lock: wait for it to end. If it was killed, ${unlock}.`;
  }
  if (/init\s+-upgrade/.test(output) && existsSync(PROVIDER_LOCK_FILE)) {
    return "\n\nThe code asks for another version of a provider than the project's lock file has. Run `cdktf-devspace lock-providers`.";
  }
  if (!/\b(terraform|tofu)\s+init\b/.test(output)) return "";
  return `\n\nDelete cdktf.out/.engine and any ${PROVIDER_LOCK_FILE} in cdktf.out/stacks, and run the command again.`;
}

const ADVICE_NOT_TO_LOCK = /\s+For\s+most\s+commands,\s+you\s+can\s+disable\s+locking[^.]*\./;

const ADVICE_TO_PUSH = /\s+To\s+retry\s+writing\s+this\s+state[^]*?state\s+push\s+errored\.tfstate/;

/** What the engine prints before a hook's refusal: the generated condition, and the refusal once more as a quoted value. */
const REFUSAL_PREAMBLE = /Error: Resource postcondition failed\n\n(?: .*\n)*? .*self\.result\.refusal is .*\n\n/g;

/** What the external provider prints around the message of a hook that failed. */
const HOOK_FAILURE =
  /Error: External Program Execution Failed\n\n {2}with data\.external\.devspace_.*\n(?:(?!Error).*\n)*Error Message: error: ([^]*?)\s*\nState: exit status 1/g;

export class EngineError extends UserError {
  constructor(
    command: string,
    /** What the engine printed to stderr. */
    readonly output: string,
    stack = "STACK",
  ) {
    const shown = output
      .replace(ADVICE_NOT_TO_LOCK, "")
      .replace(ADVICE_TO_PUSH, "")
      .replace(REFUSAL_PREAMBLE, "")
      .replace(HOOK_FAILURE, "$1")
      .trim();
    super(`\`${engineName()} ${command}\` failed:\n${shown}${remedyFor(output, stack)}`);
  }
}

export interface EngineProcess {
  readonly child: ChildProcessByStdio<null, Readable, Readable>;
  /** Rejects with an `EngineError`. */
  readonly ended: Promise<void>;
}

export interface EngineOptions {
  readonly engine?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly detached?: boolean;
}

/** Runs the engine without a terminal, and returns its stdout. Rejects with an `EngineError`. */
export async function runEngine(place: Workplace, args: readonly string[], options?: EngineOptions): Promise<string> {
  const { child, ended } = startEngine(place, args, options);
  const stdout: Buffer[] = [];
  child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
  await ended;
  return Buffer.concat(stdout).toString();
}

/** Starts the engine. The caller must read its stdout. */
export function startEngine(
  { directory, dataDirectory }: Workplace,
  args: readonly string[],
  { engine = engineName(), env, detached }: EngineOptions = {},
): EngineProcess {
  const child = spawn(engine, args, {
    cwd: directory,
    detached,
    // TF_CLI_ARGS would reach commands that do not take its flags. The variables for single commands still apply.
    env: {
      // Collecting garbage less often saves the engine and its providers time, and they are short-lived.
      GOGC: "400",
      // Providers log several lines for each call, which the engine parses even if no log is kept.
      TF_LOG_SDK: process.env.TF_LOG || process.env.TF_LOG_PROVIDER ? undefined : "off",
      ...process.env,
      TF_DATA_DIR: dataDirectory,
      TF_CLI_ARGS: undefined,
      TF_INPUT: "0",
      TF_IN_AUTOMATION: "1",
      CHECKPOINT_DISABLE: "1",
      ...env,
    },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const forget = atExit(() => child.kill());
  const stderr: Buffer[] = [];
  child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
  const ended = new Promise<void>((succeed, reject) => {
    child.on("error", () => {
      reject(new UserError(`${engine} cannot be started; put it on PATH, or set TERRAFORM_BINARY_NAME`));
    });
    child.on("close", (code) => {
      if (code === 0) succeed();
      else reject(new EngineError(args[0] ?? "", Buffer.concat(stderr).toString()));
    });
  });
  return { child, ended: ended.finally(forget) };
}
