import { UserError } from "../../../core/basics/user-error";
import type { Fields } from "../../../core/basics/values";
import { masker, namesOf } from "../../../core/secrets/masking";
import { printProgress } from "../../../client/process/terminal";
import { applyPlan } from "../../../client/terraform/apply";
import { EngineError, engineName } from "../../../client/terraform/engine";
import { Interrupted } from "../../../client/terraform/locked-run";
import { readState } from "../../../client/terraform/plan";
import type { PlanReview } from "../review/deploy-review";
import type { JudgedPlan } from "../review/judged-plan";
import { Progress } from "./progress";
import { sensitiveAttributes } from "./secrets";

/** A saved plan, its contents, and its review. */
export interface ReviewedPlan extends PlanReview, JudgedPlan {
  readonly file: string;
  /** What to mask in the output of the apply. */
  readonly secrets: readonly string[];
}

/** Applies the plan, which includes the wait. Prints progress, and returns the stack's outputs. */
export async function applyReviewed(reviewed: ReviewedPlan): Promise<Fields> {
  const { stack, file, report, secrets } = reviewed;
  const names = namesOf(reviewed.subjects);
  const progress = new Progress(progressNames(reviewed), masker(secrets, names), printProgress);
  try {
    await applyPlan(stack, file, (event) => progress.add(event));
    return progress.outputs;
  } catch (error) {
    if (error instanceof Interrupted) {
      throw unlessStateIsLost(error, progress.failures(masker(secrets, names)), report.stack);
    }
    if (!(error instanceof EngineError)) throw error;
    // A password that this apply generated exists only in the new state.
    const state = report.resources.length > 0 ? await readState(stack).catch(() => undefined) : undefined;
    const mask = masker([...secrets, ...sensitiveAttributes(state)], names);
    const output = [...progress.failures(mask), mask(error.output)].join("\n\n");
    if (!output.includes("Saved plan is stale")) throw new EngineError("apply", output, report.stack);
    throw new UserError(
      `another deploy changed the state of ${report.stack} after this review, so ${engineName()} wrote nothing; run the command again`,
    );
  }
}

/** By address, the names of what the apply writes. Terraform "deletes" a chart's namespace too, which in fact stays. */
function progressNames({ report, subjects, addresses }: PlanReview): Map<string, string> {
  const staying = new Set(subjects.filter(({ action }) => action === "forget").map(({ key }) => key));
  return new Map([
    ...report.resources.map(({ address }) => [address, address] as const),
    ...[...addresses].filter(([, key]) => !staying.has(key)),
  ]);
}

/**
 * The error for an interrupted apply. Cancelled actions are noise, but a failure to save or unlock the state is
 * reported.
 */
function unlessStateIsLost(interruption: Interrupted, failures: readonly string[], stack: string): UserError {
  const serious = failures.filter((text) =>
    /^(Failed to (save|persist) state|Error releasing the state lock)/.test(text),
  );
  return serious.length > 0 ? new EngineError("apply", serious.join("\n\n"), stack) : interruption;
}
