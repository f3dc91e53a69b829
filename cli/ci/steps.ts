import { UserError } from "../../core/basics/user-error";
import { countOf } from "../../core/basics/wording";
import { type StackDescription, TOKEN_VARIABLE } from "../../core/contract/stack-description";
import type { Report } from "../../core/review/report";
import { readStackObjects } from "../../client/api/stack-objects";
import { inDependencyOrder } from "../../client/app/order";
import { printWarnings, stackNamed, synthesizeApp } from "../../client/app/synthesize";
import type { AppStack } from "../../client/app/synthesized";
import { printResult, stdoutPaint } from "../../client/process/terminal";
import { deploy } from "../lib/deploy/deploy";
import { reviewDeploy } from "../lib/review/deploy-review";
import type { DigestedReport } from "../lib/review/digest";
import { findBrokenBindings, reviewInTurn } from "../lib/review/in-turn";
import { findStaleBindings } from "../lib/stale-bindings";
import { renderMarkdown } from "../lib/report/markdown";
import { renderText } from "../lib/report/text";
import { explainApproval, requireApproval } from "./approval";
import { addGitHubSummary, requiredVariable, setGitHubOutput, suspendGitHubCommands } from "./runner";
import { forgetReview, saveReviews } from "./saved-reviews";
import { type Stage, stageOf } from "./stages";

/** A stack, and all the stacks that are deployed in its environment. */
interface Step {
  readonly stack: AppStack;
  readonly stage: Stage;
  readonly neighbours: readonly AppStack[];
}

/**
 * Saves the review for the comment, and its digest for the deploy. If the deploy would break the bindings of workload
 * stacks in the same environment, their reviews and digests go with it, so that one approval covers them all.
 */
export async function reviewStep(name: string): Promise<void> {
  forgetReview(name);
  const step = await begin(name);
  const own = await reviewOwn(step.stack);
  const broken = findBrokenStacks(step, own);
  const reports = await reviewInTurn(broken, [own]);
  show(reports);
  const digests = reports.map(({ digest }) => digest).join(",");
  saveReviews(name, reports, digests);
  const refused = reports.find((report) => report.refused);
  if (refused) throw new UserError(`the deploy of ${refused.stack} would be refused; see the risks above`);
  setGitHubOutput("digest", digests);
  if (isProtected([step.stack, ...broken]) && process.env.GITHUB_EVENT_NAME !== "pull_request")
    explainApproval(step.stage);
}

/** `expected` is what `reviewStep` has saved. Returns the exit code. */
export async function deployStep(name: string, expected: string): Promise<number> {
  const step = await begin(name);
  const { stack, stage } = step;
  const digests = expected.split(",");
  const stacks = [stack, ...(digests.length > 1 ? findBrokenStacks(step, await reviewDeploy(stack)) : [])];
  if (isProtected(stacks) && process.env.GITHUB_ACTIONS) await requireApproval(stack, stage, digests);
  const names = stacks.map(({ description }) => description.name);
  return deploy("deploy", names, { autoApprove: true, expect: digests, format: "text" });
}

/** Fails if an object changed outside Terraform, or a binding is stale. Code that has not been deployed yet is neither. */
export async function driftStep(name: string): Promise<void> {
  const { stack } = await begin(name);
  const report = await reviewOwn(stack);
  show([report]);
  const secrets = stack.description.objects.filter(({ kind }) => kind === "Secret");
  const stale = report.cluster?.exists
    ? await findStaleBindings(stack, await readStackObjects(stack.description, secrets))
    : [];
  const drifted = `${countOf(report.drift.length, "object")} of ${name} changed outside Terraform; put the edits into the code, or undo them`;
  const problems = [...(report.drift.length > 0 ? [drifted] : []), ...[...stale].map((entry) => entry.join(" "))];
  if (problems.length > 0) throw new UserError(problems.join("\n"));
}

async function begin(name: string): Promise<Step> {
  suspendGitHubCommands();
  const app = await synthesizeApp();
  const stack = stackNamed(app, name);
  if (needsPerson(stack.description)) {
    const remedy = "without it the login would wait for a person, so add that secret for this job's environment";
    requiredVariable(`TF_VAR_${TOKEN_VARIABLE}`, remedy);
  }
  const descriptions = app.map(({ description }) => description);
  const stage = stageOf(stack.description, descriptions);
  const neighbours = app.filter(
    ({ description }) => stageOf(description, descriptions).environment === stage.environment,
  );
  return { stack, stage, neighbours: inDependencyOrder(neighbours) };
}

/** A stack of another environment has other secrets and other approvers, so it waits for its own jobs. */
function findBrokenStacks({ neighbours }: Step, report: Report): AppStack[] {
  return neighbours.filter(({ description }) => findBrokenBindings([report], description.name).length > 0);
}

function isProtected(stacks: readonly AppStack[]): boolean {
  return stacks.some(({ description }) => description.protect);
}

/** Whether the login is interactive. Only the grants that read a secret from a variable work unattended. */
function needsPerson({ connection }: StackDescription): boolean {
  return connection.type === "oidc" && connection.args.every((argument) => typeof argument === "string");
}

function reviewOwn(stack: AppStack): Promise<DigestedReport> {
  printWarnings(stack);
  return reviewDeploy(stack);
}

function show(reports: readonly Report[]): void {
  printResult(reports.map((report) => renderText(report, stdoutPaint())).join("\n\n"));
  addGitHubSummary(renderMarkdown(reports));
}
