import { UserError } from "../../../core/basics/user-error";
import { canonicalJson } from "../../../core/basics/values";
import { ADOPTION_GUARD, OWNERS } from "../../../core/contract/addresses";
import { changesAnything } from "../../../core/review/digest";
import { needsRefresh } from "../../../core/terraform/fingerprint";
import { masker } from "../../../core/secrets/masking";
import { forgettingIn } from "../../../core/guard/owner-lines";
import { readStack, type SynthesizedStack } from "../../../client/app/synthesized";
import { ask, hasTerminal } from "../../../client/process/question";
import { printProgress } from "../../../client/process/terminal";
import { EngineError } from "../../../client/terraform/engine";
import { type SavedPlan, type SaveOptions, savePlan } from "../../../client/terraform/plan";
import { isEmpty, type Plan } from "../../../core/terraform/plan-json";
import { type PlanReview, reviewPlan, reviewWithoutCluster } from "../review/deploy-review";
import { isSpelledOut } from "../review/plan-from-state";
import { hasOtherResources } from "../review/subjects";
import { applyReviewed, type ReviewedPlan } from "./apply";
import { EarlyReview } from "./early-review";
import { refuseDestroyIfNotOwned } from "./owners";
import { hasNoCluster, notAsReviewed, refused, refuseIfProtected, reviewDestroy } from "./refusals";
import { knownSecrets, sensitiveVariables } from "./secrets";
import type { Transcript, Verb } from "./transcript";

export interface Approval {
  readonly autoApprove?: boolean;
  /** The digest that the change must have. */
  readonly digest?: string;
}

/** How the engine reports that the guard or the live check has refused a plan. */
const REFUSED_BY_A_CHECK = /prevent_destroy|postcondition failed/;

/** The deploy or destroy of one stack: plan, review, ask, apply. */
export class StackRun {
  private readonly name: string;

  constructor(
    private readonly verb: Verb,
    private readonly stack: SynthesizedStack,
    private readonly transcript: Transcript,
  ) {
    this.name = stack.description.name;
  }

  async run({ autoApprove, digest }: Approval): Promise<void> {
    const { verb, stack, name, transcript } = this;
    if (verb === "destroy" && (await hasNoCluster(stack))) {
      printProgress(`The cluster of ${name} does not exist, so it has nothing to destroy`);
      transcript.showOutcome(name, "unchanged");
      return;
    }
    const reviewed = await this.plan();
    const { plan, report } = reviewed;
    transcript.showReview(report);
    if (report.refused) throw refused(verb, stack);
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
      transcript.showOutcome(name, `${verb}ed`, await applyReviewed(stack, reviewed));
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
    const { verb, stack } = this;
    printProgress(`Planning ${this.name}`);
    if (verb === "deploy" && stack.description.cluster === undefined && !hasOtherResources(stack)) {
      const quick = await this.reviewedPlan(false);
      // A resource that has left the code is read by nothing but a refresh.
      const destroysOther = quick.report.resources.some(({ action }) => action === "destroy");
      if (!destroysOther && !quick.subjects.some(needsRefresh)) return quick;
    }
    return this.reviewedPlan(true);
  }

  private async reviewedPlan(refresh: boolean): Promise<ReviewedPlan> {
    const early = !refresh && isSpelledOut(this.stack) ? new EarlyReview(this.stack) : undefined;
    const saved = await this.savePlan({
      destroy: this.verb === "destroy",
      refresh,
      onStart: early?.start.bind(early),
    });
    const reviewed = await early?.of(saved);
    if (reviewed) return reviewed;
    const reading = saved.read();
    const [review, plan] = await Promise.all([this.review(reading), reading]);
    return { ...review, saved, plan, secrets: knownSecrets(this.stack, plan, review.subjects) };
  }

  private async savePlan(options: SaveOptions, isSecondTry = false): Promise<SavedPlan> {
    const { verb, stack } = this;
    try {
      return await savePlan(stack, options);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      const isAboutOwners = [OWNERS, ADOPTION_GUARD].some((address) => error.output.includes(address));
      if (verb === "destroy" && isAboutOwners) await refuseDestroyIfNotOwned(stack);
      // A plan that removes another owner's objects from the state fails once, so plan again. `destroy` does not name
      // them.
      const notice = verb === "destroy" && isAboutOwners ? "Planning again" : forgettingIn(error.output);
      if (notice !== undefined && !isSecondTry) {
        printProgress(notice);
        return this.savePlan(options, true);
      }
      // A refused plan lacks the objects, so the review comes from a plan without protection, as in `diff`.
      if (REFUSED_BY_A_CHECK.test(error.output)) await refuseIfProtected(verb, stack, this.transcript);
      throw new EngineError("plan", masker(sensitiveVariables(stack))(error.output));
    }
  }

  private review(plan: Plan | Promise<Plan>): Promise<PlanReview> {
    return this.verb === "deploy" ? reviewPlan(this.stack, plan) : reviewDestroy(this.stack, plan);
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

  private async confirm({ plan, report }: ReviewedPlan): Promise<void> {
    const { verb, name, stack } = this;
    if (!changesAnything(report)) {
      printProgress("No field changes. Terraform still has work to do, such as a wait that did not finish.");
    }
    const answer = await ask(`${verb === "deploy" ? "Deploy" : "Destroy"} ${name}? Type yes to go on:`);
    if (answer.toLowerCase() !== "yes")
      throw new UserError(`the answer was not yes, so nothing was written to ${name}`);

    // The prompt may have waited for hours, and Terraform checks only that the state is unchanged.
    if (canonicalJson(readStack(stack.directory)?.config) !== canonicalJson(stack.config)) {
      throw new UserError(
        `other code for ${name} was synthesized while waiting for your answer, so nothing was written; run the command again`,
      );
    }
    const now = await this.review(plan);
    if (now.report.digest === report.digest && !now.report.refused) return;
    throw new UserError(
      `an object of ${name} was changed while waiting for your answer, so nothing was written; run the command again`,
    );
  }
}
