import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { UserError } from "../../core/basics/user-error";
import { printResult } from "../../client/process/terminal";

// How a step talks to the runner that started it. Outside GitHub, the functions for GitHub do nothing.

/** A variable that the workflow or the service sets. GitHub passes a secret that is not set as empty text. */
export function requiredVariable(
  name: string,
  remedy = "run this step in CI, in a workflow like those that `init` writes",
): string {
  const value = process.env[name];
  if (value) return value;
  throw new UserError(`${name} is not set; ${remedy}`, "ci.md");
}

/** `value` must be one line. */
export function setGitHubOutput(name: string, value: string): void {
  if (process.env.GITHUB_OUTPUT) appendFileSync(process.env.GITHUB_OUTPUT, `${name}=${value}\n`);
}

export function addGitHubSummary(markdown: string): void {
  if (process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, markdown);
}

/** Stops GitHub's runner from obeying log lines that start with "::", since text from the cluster could be one. */
export function suspendGitHubCommands(): void {
  if (!process.env.GITHUB_ACTIONS) return;
  const resume = randomUUID();
  printResult(`::stop-commands::${resume}`);
  process.once("exit", () => printResult(`::${resume}::`));
}
