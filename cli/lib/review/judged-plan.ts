import { connectTo } from "../../../client/api/stack-objects";
import type { AppStack } from "../../../client/app/synthesized";
import { observe } from "../../../client/guard/observe";
import { makePlan, type PlanOptions, type SavedPlan } from "../../../client/terraform/plan";
import { pullState } from "../../../client/terraform/pull-state";
import { listAt, valueAt } from "../../../core/basics/values";
import { CHECK, MANIFEST_TYPE, removedBlock } from "../../../core/contract/addresses";
import type { CheckResult } from "../../../core/contract/guard-hooks";
import { withDescription } from "../../../core/contract/stack-description";
import type { RuleCode } from "../../../core/guard/rules";
import { reachVerdict, type Verdict } from "../../../core/guard/verdict";
import type { LiveObject } from "../../../core/kubernetes/live-object";
import { type Plan, resourcesIn } from "../../../core/terraform/plan-json";
import { readRecorded } from "../../../core/terraform/recorded";
import { readVisibleObjects } from "./backups";
import { planFromState } from "./plan-from-state";

/** A plan, with what the guard says of it. */
export interface JudgedPlan {
  /** The stack that was planned. It may forget more than the code says. */
  readonly stack: AppStack;
  readonly plan: Plan;
  readonly verdict: Verdict;
  /** Set if the tenant has just been listed. */
  readonly live?: ReadonlyMap<string, LiveObject>;
  /** What the command has decided beyond the code. */
  readonly notes?: readonly string[];
}

/** Has Terraform plan an initialized stack. */
export async function planWithTerraform(stack: AppStack, options: PlanOptions = {}): Promise<JudgedPlan & SavedPlan> {
  const judged = await planOnce(stack, options);
  const takenOver = judged.verdict.findings.filter(({ code }) => code === ("taken-over" satisfies RuleCode));
  if (takenOver.length === 0 || options.destroy || !stack.description.canForget) return judged;
  // Forgetting is all that can be done with an object that has left the code and is another's, so nobody is asked to.
  const notes = takenOver.map(
    ({ object, message }) =>
      `${object} ${message.replace(/^would be deleted, but /, "")}, so \`cdktf-devspace deploy\` forgets it`,
  );
  const forgetting = await withForgotten(
    stack,
    takenOver.map(({ object }) => object),
  );
  return { ...(await planOnce(forgetting, options)), notes };
}

async function planOnce(stack: AppStack, options: PlanOptions): Promise<JudgedPlan & SavedPlan> {
  const { description } = stack;
  const { file, reading } = await makePlan(stack, options);
  if (options.destroy) {
    const [plan, verdict] = await Promise.all([reading, judgeDestroy(stack)]);
    return { stack, file, plan, verdict };
  }
  // The engine takes a while to show its plan, and most reviews need only the objects that the code declares.
  const listing = description.cluster === undefined ? readVisibleObjects(description, description.objects) : undefined;
  const [plan, declared] = await Promise.all([reading, listing]);
  const addresses = new Set(description.objects.map(({ address }) => address));
  const hasOthers = plan.resource_changes?.some(
    ({ type, address }) => type === MANIFEST_TYPE && !addresses.has(address),
  );
  const check = resourcesIn(plan.prior_state?.values?.root_module).find(({ address }) => address === CHECK);
  const verdict = valueAt(check?.values, ["result", "verdict" satisfies keyof CheckResult]);
  return { stack, file, plan, verdict: JSON.parse(String(verdict)) as Verdict, live: hasOthers ? undefined : declared };
}

/** What the sentinel would say. */
async function judgeDestroy(stack: AppStack): Promise<Verdict> {
  return reachVerdict(await observe(stack, await connectTo(stack.description), "destroy"));
}

async function withForgotten(stack: AppStack, keys: readonly string[]): Promise<AppStack> {
  const { config, description } = stack;
  const held = readRecorded(await pullState(stack), description, config).objects.filter(({ key }) =>
    keys.includes(key),
  );
  const removed = [...listAt(config, ["removed"]), ...held.map(({ address }) => removedBlock(address))];
  const ownership = { ...description.ownership, forget: [...description.ownership.forget, ...keys] };
  const forgetting = { ...description, ownership };
  return { ...stack, description: forgetting, config: withDescription({ ...config, removed }, forgetting) };
}

/** Plans a stack that `isSpelledOut` from its state, and runs the check in this process. `undefined` if only Terraform can tell. */
export async function planWithoutTerraform(stack: AppStack): Promise<JudgedPlan | undefined> {
  const pulling = pullState(stack);
  const [state, facts] = await Promise.all([pulling, observe(stack, await connectTo(stack.description), {}, pulling)]);
  const plan = planFromState(stack, state);
  return plan && { stack, plan, verdict: reachVerdict(facts), live: facts.live.objects };
}
