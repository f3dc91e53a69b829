import { UserError } from "../../../core/basics/user-error";
import { listOf } from "../../../core/basics/wording";
import type { Report } from "../../../core/review/report";
import { type PlanReview, reviewPlan } from "../review/deploy-review";
import type { JudgedPlan } from "../review/judged-plan";
import type { Verb } from "./transcript";

/** Reviews a destroy plan, as if none of the stack's objects were declared. */
export function reviewDestroy({ stack, ...judged }: JudgedPlan): Promise<PlanReview> {
  return reviewPlan({ ...judged, stack: { ...stack, description: { ...stack.description, objects: [] } } });
}

export function refused(verb: Verb, { stack }: Report): UserError {
  const message = `the ${verb} of ${stack} is refused, and nothing was written to it; the risks above say why, and what to do`;
  return new UserError(message);
}

export function notAsReviewed({ stack, digest = "" }: Report, expected: readonly string[]): UserError {
  return new UserError(
    `the change to ${stack} is not the one that was reviewed, so nothing was written to it: its digest is ${digest}, not ${listOf(expected, "or")}. ` +
      "The code, the state or a live object has changed since. Review the change above, and deploy with its digest",
  );
}
