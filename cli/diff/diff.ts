import type { Report } from "../../platform/review/report";
import { UserError } from "../../platform/user-error";
import { quote } from "../../platform/wording";
import type { Format } from "../options";
import { loadStack } from "../stack/synthesize";
import { printJson, printResult, stdoutPaint } from "../terminal";
import { renderMarkdown } from "./markdown";
import { defaultPlanFile } from "./saved-plan";
import { renderText } from "./text";

export interface DiffFlags {
  readonly format: Format | "markdown";
  /** `true` for the plan that `cdktf diff` saved. */
  readonly plan?: string | true;
  readonly revision?: readonly string[];
  readonly exitCode?: boolean;
}

/** Prints the report, and returns the exit code. */
export async function diff(stackName: string, flags: DiffFlags): Promise<number> {
  const report = await reportOf(stackName, flags);
  if (flags.format === "json") printJson(report);
  else printResult(flags.format === "markdown" ? renderMarkdown([report]) : renderText(report, stdoutPaint()));
  return flags.exitCode && report.hasChanges ? 2 : 0;
}

/** The model of the kinds and the S3 client are slow to load, so they load while the app runs. */
async function reportOf(stackName: string, { plan, revision }: DiffFlags): Promise<Report> {
  if (revision) {
    const [from, to] = revisionNumbers(revision);
    const [stack, { reviewRevisions }] = await Promise.all([
      loadStack(stackName),
      import("../history/revision-review.js"),
    ]);
    return reviewRevisions(stack, from, to);
  }
  const [stack, { reviewDeploy }] = await Promise.all([loadStack(stackName), import("./deploy-review.js")]);
  return reviewDeploy(stack, plan === true ? defaultPlanFile(stack) : plan);
}

function revisionNumbers(given: readonly string[]): [number, number?] {
  const wrong = given.find((text) => !/^[1-9]\d{0,8}$/.test(text));
  if (wrong !== undefined) {
    throw new UserError(`--revision ${quote(wrong)} is not a revision; give a number that \`history\` lists`);
  }
  const [from, to, ...more] = given.map(Number);
  if (from === undefined || more.length > 0) {
    throw new UserError(`--revision got ${given.length} numbers; give one or two`);
  }
  return [from, to];
}
