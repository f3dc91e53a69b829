import { isDeepStrictEqual } from "node:util";
import { isBookkeepingAddress } from "../../../core/contract/addresses";
import type { OwnersQuery } from "../../../core/contract/owner-hooks";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { pullState } from "../../../client/terraform/pull-state";
import { HeadStart } from "../../../client/terraform/head-start";
import type { SavedPlan } from "../../../client/terraform/plan";
import { checkPlan } from "../../../client/terraform/plan-check";
import { reviewPlan } from "../review/deploy-review";
import { proposalsIn } from "../review/evidence";
import { planFromState } from "../review/plan-from-state";
import type { ReviewedPlan } from "./apply";
import { knownSecrets } from "./secrets";

interface Outcome {
  readonly state: unknown;
  readonly reviewed: Omit<ReviewedPlan, "saved">;
}

/**
 * A review that is made from the state while Terraform still plans, which saves reading the plan afterwards. It is for a
 * stack that `isSpelledOut`.
 */
export class EarlyReview {
  private readonly headStart = new HeadStart();
  private reviewing?: Promise<Outcome | undefined>;

  constructor(private readonly stack: SynthesizedStack) {}

  /** Returns the variables that the plan needs in its environment. */
  start(): NodeJS.ProcessEnv {
    // The plan or the ordinary review meets any failure again, and reports it.
    this.reviewing = this.review().catch(() => undefined);
    return this.headStart.env;
  }

  /** The review, if the saved plan is from the same state, and changes exactly the objects that it expected. */
  async of(saved: SavedPlan): Promise<ReviewedPlan | undefined> {
    const outcome = await this.reviewing;
    if (!outcome || !this.headStart.wasPlannedFrom(outcome.state)) return undefined;
    const { reviewed } = outcome;
    const expected = reviewed.plan.resource_changes?.filter(({ change }) => !change.actions.includes("no-op"));
    const changed = saved.changed.filter((address) => !isBookkeepingAddress(address));
    const agrees = isDeepStrictEqual(new Set(changed), new Set(expected?.map(({ address }) => address)));
    // Where no object changes, only the plan tells whether a wait is still to run.
    return agrees && changed.length > 0 ? { ...reviewed, saved } : undefined;
  }

  private async review(): Promise<Outcome | undefined> {
    const { stack } = this;
    const state = await pullState(stack);
    const proposals = proposalsIn(stack.config) as OwnersQuery["proposals"];
    const { result, forgotten, live } = await checkPlan(stack, { proposals }, Promise.resolve(state));
    // Only the hook, which runs under the lock, may remove objects from the state.
    if (forgotten.length === 0) this.headStart.offer(state, proposals, result);
    const plan = planFromState(stack, state);
    if (!plan) return undefined;
    const review = await reviewPlan(stack, plan, live);
    return { state, reviewed: { ...review, plan, secrets: knownSecrets(stack, plan, review.subjects) } };
  }
}
