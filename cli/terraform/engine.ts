import { spawn } from "node:child_process";
import { UserError } from "../../platform/user-error";
import { atExit } from "../at-exit";

/** Terraform, or whatever TERRAFORM_BINARY_NAME makes cdktf run. */
export function engineName(): string {
  return process.env.TERRAFORM_BINARY_NAME || "terraform";
}

/** Where the engine's own advice does not fit this command, or would do harm. */
function remedyFor(output: string): string {
  const variable = /input\s+variable\s+"(\w+)"\s+is\s+not\s+set/.exec(output)?.[1];
  if (variable) return `\n\nSet it in the environment, as TF_VAR_${variable}.`;
  if (!output.includes("Backend configuration changed")) return "";
  return "\n\nThe stack's tenant, name or state has changed. If that was a correction, migrate nothing: delete the stack's folder in cdktf.out.";
}

export class EngineError extends UserError {
  constructor(
    command: string,
    /** What the engine printed to stderr. */
    readonly output: string,
  ) {
    super(`\`${engineName()} ${command}\` failed:\n${output.trim()}${remedyFor(output)}`);
  }
}

/** Runs the engine without a terminal, and returns its stdout. Rejects with an `EngineError`. */
export function runEngine(directory: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const child = spawn(engineName(), args, {
    cwd: directory,
    // TF_CLI_ARGS would reach commands that do not take its flags. The variables for single commands still apply.
    env: {
      // The engine and its providers live for a second or two, so collecting garbage less often saves time.
      GOGC: "400",
      ...process.env,
      TF_CLI_ARGS: undefined,
      TF_INPUT: "0",
      TF_IN_AUTOMATION: "1",
      CHECKPOINT_DISABLE: "1",
      ...env,
    },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const forget = atExit(() => child.kill());
  const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
  child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
  child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
  return new Promise<string>((resolve, reject) => {
    child.on("error", () => {
      reject(new UserError(`${engineName()} cannot be started; put it on PATH, or set TERRAFORM_BINARY_NAME`));
    });
    child.on("close", (code) => {
      if (code === 0) resolve(Buffer.concat(stdout).toString());
      else reject(new EngineError(args[0] ?? "", Buffer.concat(stderr).toString()));
    });
  }).finally(forget);
}
