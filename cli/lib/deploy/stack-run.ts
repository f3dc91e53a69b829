import { UserError } from "../../../core/basics/user-error";
import { changesAnything } from "../../../core/review/digest";
import { needsRefresh } from "../../../core/terraform/fingerprint";
import { masker } from "../../../core/secrets/masking";
import type { AppStack } from "../../../client/app/synthesized";
import { ask, hasTerminal } from "../../../client/process/question";
import { printProgress } from "../../../client/process/terminal";
import { EngineError } from "../../../client/terraform/engine";
import { initialize } from "../../../client/terraform/initialize";
import type { PlanOptions } from "../../../client/terraform/plan";
import { requireSavedState } from "../../../client/terraform/unsaved-state";
import { isEmpty } from "../../../core/terraform/plan-json";
import { findClusterAbsence, type PlanReview, reviewPlan, reviewWithoutCluster } from "../review/deploy-review";
import { type JudgedPlan, planWithTerraform } from "../review/judged-plan";
import { hasOtherResources } from "../review/subjects";
import { applyReviewed, type ReviewedPlan } from "./apply";
import { notAsReviewed, refused, reviewDestroy } from "./refusals";
import { knownSecrets, sensitiveVariables } from "./secrets";
import type { Transcript, Verb } from "./transcript";

export interface Approval {
  readonly autoApprove?: boolean;
  /** The digest that the change must have. */
  readonly digest?: string;
}

/** The deploy or destroy of one stack: plan, review, ask, apply. */
export class StackRun {
  private readonly name: string;

  constructor(
    private readonly verb: Verb,
    private readonly stack: AppStack,
    private readonly transcript: Transcript,
    private readonly planning: Pick<PlanOptions, "variables" | "targets"> = {},
  ) {
    this.name = stack.description.name;
  }

  async run({ autoApprove, digest }: Approval): Promise<void> {
    const { verb, stack, name, transcript } = this;
    if (verb === "destroy" && (await findClusterAbsence(stack))) {
      printProgress(`The cluster of ${name} does not exist, so it has nothing to destroy`);
      transcript.showOutcome(name, "unchanged");
      return;
    }
    requireSavedState(stack);
    const reviewed = await this.plan();
    const { plan, report } = reviewed;
    transcript.showReview(report);
    if (report.refused) throw refused(verb, report);
    if (digest !== undefined && !(await this.hasDigest(reviewed, digest))) throw notAsReviewed(report, [digest]);
    if (!autoApprove && !hasTerminal()) {
      throw new UserError(
        `there is no terminal to ask on, so nothing was written; to ${verb} anyway, add --auto-approve`,
      );
    }
    // With a passphrase, apply even an empty plan, since that encrypts a state that is still in plain text.
    if (isEmpty(plan) && stack.description.state.passphraseVariable === undefined) {
      transcript.showOutcome(name, "unchanged");
      return;
    }
    if (!autoApprove) await this.confirm(reviewed);

    try {
      transcript.showOutcome(name, `${verb}ed`, await applyReviewed(reviewed));
    } catch (error) {
      transcript.showOutcome(name, "failed");
      throw error;
    }
  }

  /**
   * Plans and reviews the stack. A refresh reads each object separately, while the review lists them by kind. So a
   * deploy first plans without a refresh, and plans again only if the lists show something that a refresh would find.
   */
  private async plan(): Promise<ReviewedPlan> {
    const [verb, stack] = [this.verb, await initialize(this.stack)];
    printProgress(`Planning ${this.name}`);
    if (verb === "deploy" && stack.description.cluster === undefined && !hasOtherResources(stack)) {
      const quick = await this.reviewedPlan(stack, false);
      // A resource that has left the code is read by nothing but a refresh.
      const destroysOther = quick.report.resources.some(({ action }) => action === "destroy");
      if (quick.report.refused || (!destroysOther && !quick.subjects.some(needsRefresh))) return quick;
    }
    return this.reviewedPlan(stack, true);
  }

  private async reviewedPlan(stack: AppStack, refresh: boolean): Promise<ReviewedPlan> {
    const options = { ...this.planning, isForApply: true, destroy: this.verb === "destroy", refresh };
    const judged = await planWithTerraform(stack, options).catch((error: unknown) => {
      throw error instanceof EngineError
        ? new EngineError("plan", masker(sensitiveVariables(stack))(error.output), this.name)
        : error;
    });
    const review = await this.review(judged);
    return { ...judged, ...review, secrets: knownSecrets(stack, judged.plan, review.subjects) };
  }

  private review(judged: JudgedPlan): Promise<PlanReview> {
    return this.verb === "deploy" ? reviewPlan(judged) : reviewDestroy(judged);
  }

  /**
   * Whether the change has the expected digest. A digest from before the cluster existed means "create everything", and
   * stays valid as long as that is all the plan does.
   */
  private async hasDigest({ report, subjects }: PlanReview, digest: string): Promise<boolean> {
    if (report.digest === digest) return true;
    const isAllNew =
      report.cluster !== undefined &&
      subjects.every(({ before, live }) => !before && !live) &&
      report.resources.every(({ action }) => action === "create");
    return isAllNew && (await reviewWithoutCluster(this.stack, "")).digest === digest;
  }

  private async confirm(reviewed: ReviewedPlan): Promise<void> {
    const [{ verb, name }, { report }] = [this, reviewed];
    if (!changesAnything(report)) {
      printProgress("No field changes. The deploy still has work to do, such as a wait.");
    }
    const action = verb === "destroy" ? "Destroy" : this.stack.description.rollback ? "Roll back" : "Deploy";
    const answer = await ask(`${action} ${name}? Type yes to go on:`);
    if (answer.toLowerCase() !== "yes")
      throw new UserError(`the answer was not yes, so nothing was written to ${name}`);

    // The prompt may have waited for hours, and Terraform checks only that the state is unchanged.
    const now = await this.review({ ...reviewed, live: undefined });
    if (now.report.digest === report.digest && !now.report.refused) return;
    throw new UserError(
      `an object of ${name} was changed while waiting for your answer, so nothing was written; run the command again`,
    );
  }
}
