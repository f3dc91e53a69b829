import type { Platform } from "../../core/platform/releases";
import type { Report } from "../../core/review/report";
import { UserError } from "../../core/basics/user-error";
import { quote } from "../../core/basics/wording";
import { isRevisionNumber } from "../lib/history/numbers";
import type { Format } from "../lib/options";
import { inDependencyOrder } from "../../client/app/order";
import { loadStack, printWarnings, stackNamed, synthesizeApp } from "../../client/app/synthesize";
import { printJson, printResult, stdoutPaint } from "../../client/process/terminal";
import { renderMarkdown } from "../lib/report/markdown";
import { defaultPlanFile } from "../lib/review/saved-plan";
import { renderText } from "../lib/report/text";

export interface DiffFlags {
  readonly format: Format | "markdown";
  /** `true` for the plan that `cdktf diff` saved. */
  readonly plan?: string | true;
  readonly revision?: readonly string[];
  /** The release whose upgrade is previewed, in place of a deploy. */
  readonly platform?: Platform;
  readonly exitCode?: boolean;
}

/** Prints the report, and returns the exit code. */
export async function diff(stackNames: readonly string[], flags: DiffFlags): Promise<number> {
  if (stackNames.length > 1) return diffSeveral(stackNames, flags);
  const [stackName = ""] = stackNames;
  if (flags.platform !== undefined) return diffPlatform(stackName, flags.platform, flags);
  const report = await reportOf(stackName, flags);
  if (flags.format === "json") printJson(report);
  else printResult(flags.format === "markdown" ? renderMarkdown([report]) : renderText(report, stdoutPaint()));
  return flags.exitCode && report.hasChanges ? 2 : 0;
}

async function diffSeveral(names: readonly string[], flags: DiffFlags): Promise<number> {
  const forOne = (["plan", "revision", "platform"] as const).find((flag) => flags[flag] !== undefined);
  if (forOne) throw new UserError(`--${forOne} takes one stack, and got ${names.length}; run \`diff\` for each`);
  const [app, { reviewInTurn }] = await Promise.all([synthesizeApp(), import("../lib/review/in-turn.js")]);
  const stacks = inDependencyOrder([...new Set(names)].map((name) => stackNamed(app, name)));
  stacks.forEach(printWarnings);
  const reports = await reviewInTurn(stacks);
  if (flags.format === "json") printJson({ stacks: reports });
  else if (flags.format === "markdown") printResult(renderMarkdown(reports));
  else printResult(reports.map((report) => renderText(report, stdoutPaint())).join("\n\n"));
  return flags.exitCode && reports.some(({ hasChanges }) => hasChanges) ? 2 : 0;
}

async function diffPlatform(stackName: string, target: Platform, { format, exitCode }: DiffFlags): Promise<number> {
  const [stack, upgrade] = await Promise.all([loadStack(stackName), import("./upgrade.js")]);
  const preview = upgrade.previewOf(stack, target);
  if (format === "json") printJson(preview);
  else
    printResult(format === "markdown" ? upgrade.upgradeMarkdown(preview) : upgrade.upgradeText(preview, stdoutPaint()));
  return exitCode && preview.notes.length > 0 ? 2 : 0;
}

/** Builds the report. The kinds' schemas and the S3 client are slow to load, so they load while the app runs. */
async function reportOf(stackName: string, { plan, revision }: DiffFlags): Promise<Report> {
  if (revision) {
    const [from, to] = revisionNumbers(revision);
    const [app, { reviewRevisions }] = await Promise.all([
      synthesizeApp(),
      import("../lib/history/revision-review.js"),
    ]);
    return reviewRevisions(app, stackName, from, to);
  }
  const [stack, { reviewDeploy }] = await Promise.all([loadStack(stackName), import("../lib/review/deploy-review.js")]);
  printWarnings(stack);
  return reviewDeploy(stack, plan === true ? defaultPlanFile(stack) : plan);
}

function revisionNumbers(given: readonly string[]): [number, number?] {
  const wrong = given.find((text) => !isRevisionNumber(text));
  if (wrong !== undefined) {
    throw new UserError(`--revision ${quote(wrong)} is not a revision; give a number that \`history\` lists`);
  }
  const [from, to, ...more] = given.map(Number);
  if (from === undefined || more.length > 0) {
    throw new UserError(`--revision got ${given.length} numbers; give one or two`);
  }
  return [from, to];
}
