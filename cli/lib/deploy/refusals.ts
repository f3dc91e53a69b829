import { UserError } from "../../../core/basics/user-error";
import { listOf } from "../../../core/basics/wording";
import type { Report } from "../../../core/review/report";
import { readStackObjects } from "../../../client/api/stack-objects";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { planUnprotected } from "../../../client/terraform/plan";
import type { Plan } from "../../../core/terraform/plan-json";
import { absenceOf, type PlanReview, reviewDeploy, reviewPlan } from "../review/deploy-review";
import type { Transcript, Verb } from "./transcript";

/** Reviews a destroy plan, as if none of the stack's objects were declared. */
export async function reviewDestroy(stack: SynthesizedStack, plan: Plan | Promise<Plan>): Promise<PlanReview> {
  const review = await reviewPlan({ ...stack, description: { ...stack.description, objects: [] } }, plan);
  // Suggest no `allowDestroy` line: it applies only to objects that have left the code.
  return { ...review, report: { ...review.report, allowDestroy: undefined } };
}

/** If protection refuses the command, shows the review that says why, and throws. */
export async function refuseIfProtected(verb: Verb, stack: SynthesizedStack, transcript: Transcript): Promise<void> {
  const report =
    verb === "deploy"
      ? await reviewDeploy(stack)
      : (await reviewDestroy(stack, planUnprotected(stack, { destroy: true }))).report;
  if (!report.refused) return;
  transcript.showReview(report);
  throw refused(verb, stack);
}

export function refused(verb: Verb, { description: { name, protect } }: SynthesizedStack): UserError {
  const remedy =
    verb === "destroy" && protect
      ? "to delete the stack with its data, give it `protect: false`"
      : "the risks above say why, and what to do";
  return new UserError(`the ${verb} of ${name} is refused, and nothing was written to it; ${remedy}`, "protection.md");
}

export function notAsReviewed({ stack, digest = "" }: Report, expected: readonly string[]): UserError {
  return new UserError(
    `the change to ${stack} is not the one that was reviewed, so nothing was written to it: its digest is ${digest}, not ${listOf(expected, "or")}. ` +
      "The code, the state or a live object has changed since. Review the change above, and deploy with its digest",
  );
}

/** Whether this is a workload stack whose cluster does not exist. */
export async function hasNoCluster({ description }: SynthesizedStack): Promise<boolean> {
  return description.cluster !== undefined && (await absenceOf(readStackObjects(description, []))) !== undefined;
}
