import { UserError } from "../../core/basics/user-error";
import { countOf } from "../../core/basics/wording";
import { type StackDescription, TOKEN_VARIABLE } from "../../core/contract/stack-description";
import { printWarnings, stackNamed, synthesizeApp } from "../../client/app/synthesize";
import type { AppStack } from "../../client/app/synthesized";
import { printResult, stdoutPaint } from "../../client/process/terminal";
import { deploy } from "../lib/deploy/deploy";
import { reviewDeploy } from "../lib/review/deploy-review";
import type { DigestedReport } from "../lib/review/digest";
import { renderMarkdown } from "../lib/report/markdown";
import { renderText } from "../lib/report/text";
import { explainApproval, requireApproval } from "./approval";
import { addGitHubSummary, requiredVariable, setGitHubOutput, suspendGitHubCommands } from "./runner";
import { forgetReview, saveReview } from "./saved-reviews";
import { type Stage, stageOf } from "./stages";

/** Saves the review for the comment, and its digest for the deploy. */
export async function reviewStep(name: string): Promise<void> {
  forgetReview(name);
  const { stack, stage } = await begin(name);
  const report = await showReview(stack);
  saveReview(report, report.digest);
  if (report.refused) throw new UserError(`the deploy of ${name} would be refused; see the risks above`);
  setGitHubOutput("digest", report.digest);
  if (stack.description.protect && process.env.GITHUB_EVENT_NAME !== "pull_request") explainApproval(stage);
}

/** Returns the exit code. */
export async function deployStep(name: string, digest: string): Promise<number> {
  const { stack, stage } = await begin(name);
  if (stack.description.protect && process.env.GITHUB_ACTIONS) await requireApproval(stack, stage, digest);
  return deploy("deploy", [name], { autoApprove: true, expect: [digest], format: "text" });
}

/** Fails if an object changed outside Terraform. Code that has not been deployed yet does not count as drift. */
export async function driftStep(name: string): Promise<void> {
  const { stack } = await begin(name);
  const { drift } = await showReview(stack);
  if (drift.length === 0) return;
  const remedy = "put the edits into the code, or undo them";
  throw new UserError(`${countOf(drift.length, "object")} of ${name} changed outside Terraform; ${remedy}`);
}

async function begin(name: string): Promise<{ stack: AppStack; stage: Stage }> {
  suspendGitHubCommands();
  const app = await synthesizeApp();
  const stack = stackNamed(app, name);
  if (needsPerson(stack.description)) {
    const remedy = "without it the login would wait for a person, so add that secret for this job's environment";
    requiredVariable(`TF_VAR_${TOKEN_VARIABLE}`, remedy);
  }
  const descriptions = app.map(({ description }) => description);
  return { stack, stage: stageOf(stack.description, descriptions) };
}

/** Whether the login is interactive. Only the grants that read a secret from a variable work unattended. */
function needsPerson({ connection }: StackDescription): boolean {
  return connection.type === "oidc" && connection.args.every((argument) => typeof argument === "string");
}

async function showReview(stack: AppStack): Promise<DigestedReport> {
  printWarnings(stack);
  const report = await reviewDeploy(stack);
  printResult(renderText(report, stdoutPaint()));
  addGitHubSummary(renderMarkdown([report]));
  return report;
}
