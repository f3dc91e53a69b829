import type { LiveObject } from "../../../core/kubernetes/live-object";
import { withoutObjects } from "../../../core/review/digest";
import type { OwnerVerdict } from "../../../core/guard/ownership";
import type { ObjectRisk } from "../../../core/review/report";
import { review } from "../../../core/review/review";
import type { Subject } from "../../../core/terraform/subject";
import type { StackDescription } from "../../../core/contract/stack-description";
import { UserError } from "../../../core/basics/user-error";
import type { Fields } from "../../../core/basics/values";
import { tenantAccess } from "../../../client/api/access";
import { readDigestKey } from "../../../client/api/digest-key";
import { Kubectl } from "../../../client/api/kubectl";
import { ClusterAbsentError } from "../../../client/api/managed-cluster";
import { readStackObjects } from "../../../client/api/stack-objects";
import { refuseUnservedKinds } from "../../../client/api/unserved-kinds";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { printProgress } from "../../../client/process/terminal";
import { EngineError } from "../../../client/terraform/engine";
import { pullState } from "../../../client/terraform/pull-state";
import { initialized, planUnprotected } from "../../../client/terraform/plan";
import { type Plan, variablesOf } from "../../../core/terraform/plan-json";
import { readStackRestores, readVisibleObjects, reviewBackups, withBackups } from "./backups";
import { withCharts } from "./charts";
import { clusterRefusals } from "./cluster-refusals";
import { evidenceOf } from "./evidence";
import { exemptionChanges } from "./exemptions";
import { asOwned, readOwnerVerdict } from "./owners";
import { isSpelledOut, planFromState } from "./plan-from-state";
import { checkFresh, checkVerdict, readSavedPlan } from "./saved-plan";
import { type DigestedReport, digestReview } from "./digest";
import { hasOtherResources, otherResources, planFromCode, plannedObjects, type PlannedObjects } from "./subjects";

type LiveObjects = ReadonlyMap<string, LiveObject>;

/** A report together with its inputs, which include secrets. */
export interface PlanReview extends PlannedObjects {
  readonly report: DigestedReport;
}

interface Plans {
  /** The user's plan file. */
  readonly saved?: Plan;
  readonly fresh: Plan;
}

/** Reviews a deploy of the stack, using a new plan or the plan in `planFile`. */
export async function reviewDeploy(stack: SynthesizedStack, planFile?: string): Promise<DigestedReport> {
  const { description } = stack;
  const reading = readDeclared(description);
  const absence = description.cluster === undefined ? undefined : await absenceOf(reading);
  if (absence) return reviewWithoutCluster(stack, absence.message);
  const { planning, pulling } = plansAndState(stack, planFile);
  const owning = readOwnerVerdict(stack, pulling, reading);
  const refusing = planning.then(({ fresh }) => clusterRefusals(fresh));
  const { report } = await reviewPlans(stack, planning, reading, refusing, owning);
  const { saved } = await planning;
  if (planFile !== undefined && saved) checkVerdict(stack, planFile, saved, report.refused);
  return report;
}

/** Reads the live versions of the declared objects. Like the plan-time check, it fails on a kind that is not served. */
async function readDeclared(stack: StackDescription): Promise<LiveObjects> {
  const live = await readVisibleObjects(stack, stack.objects);
  if (stack.cluster === undefined && live.size < stack.objects.length) {
    await refuseUnservedKinds(new Kubectl(tenantAccess(stack)), stack);
  }
  return live;
}

/** Reviews a workload stack from its code alone, since Terraform cannot plan until the cluster exists. */
export async function reviewWithoutCluster(stack: SynthesizedStack, clusterAbsence: string): Promise<DigestedReport> {
  const plan = planFromCode(stack);
  const planned = plannedObjects(stack, plan);
  const { subjects } = planned;
  const ofObjects = review(stack.description, subjects, { clusterAbsence, resources: otherResources(plan, planned) });
  const report = withCharts(ofObjects, stack, plan, subjects);
  return { ...report, digest: digestReview(report, { stack, plan, subjects }, await readDigestKey(stack.description)) };
}

/** What a plan that has passed the stack's checks would do to the objects as they are now. */
export function reviewPlan(
  stack: SynthesizedStack,
  plan: Plan | Promise<Plan>,
  live?: LiveObjects,
): Promise<PlanReview> {
  const planning = Promise.resolve(plan).then((fresh) => ({ fresh }));
  const reading = live ? Promise.resolve(live) : readStackObjects(stack.description, stack.description.objects);
  return reviewPlans(stack, planning, reading);
}

async function reviewPlans(
  stack: SynthesizedStack,
  planning: Promise<Plans>,
  reading: Promise<LiveObjects>,
  refusing?: Promise<ObjectRisk[]>,
  owning?: Promise<OwnerVerdict>,
): Promise<PlanReview> {
  const { description } = stack;
  const [{ saved, fresh }, declared, digestKey, quota, restores, refusals = [], owners] = await Promise.all([
    planning,
    reading,
    readDigestKey(description),
    readQuota(description),
    readStackRestores(description),
    refusing,
    owning,
  ]);
  const planned = plannedObjects(stack, fresh);
  const evidence = evidenceOf(stack, fresh, declared);
  const found = await withLive(description, asOwned(planned.subjects, owners), declared);
  const { subjects, refusals: ofBackups } = await reviewBackups(description, found, evidence, restores);
  // Prefer the saved plan, which has refreshed the other resources, unless it failed and so may lack some.
  const complete = saved && !saved.errored ? saved : fresh;
  const ofObjects = review(description, subjects, {
    resources: otherResources(complete, planned),
    exemptions: exemptionChanges(fresh),
    secretVariables: secretVariables(fresh),
    evidence,
    quota,
    refusals: [...refusals, ...ofBackups],
    owners,
  });
  const report = withCharts(ofObjects, stack, fresh, subjects);
  // A deploy first forgets objects that now have another owner, so its digest does not cover them.
  const forgotten = new Set(owners?.forgotten.map(({ key }) => key));
  const digest = digestReview(withoutObjects(report, forgotten), { stack, plan: complete, subjects }, digestKey);
  return { ...planned, subjects, report: { ...(await withBackups(description, report, subjects)), digest } };
}

/** Why a workload stack's cluster cannot be read, if that is because it does not exist. */
export async function absenceOf(reading: Promise<LiveObjects>): Promise<ClusterAbsentError | undefined> {
  try {
    await reading;
    return undefined;
  } catch (error) {
    // A cluster that exists but cannot be read may hold anything, so that is an error.
    if (error instanceof ClusterAbsentError && !error.object) return error;
    throw error;
  }
}

/** Starts the plan and the state pull. Only one of them may run `init`, so the other waits if it has to. */
function plansAndState(
  stack: SynthesizedStack,
  planFile?: string,
): { planning: Promise<Plans>; pulling: Promise<unknown> } {
  const pull = (): Promise<unknown> => pullState(stack);
  if (planFile !== undefined || !isSpelledOut(stack)) {
    const planning = plans(stack, planFile);
    return { planning, pulling: pull().catch(() => planning.then(pull)) };
  }
  const pulling = initialized(stack, pull);
  const planning = pulling.then(async (state) => ({ fresh: planFromState(stack, state) ?? (await ownPlan(stack)) }));
  return { planning, pulling };
}

/**
 * The saved plan, if any, and a fresh plan. A saved plan may be stale, and lacks the objects if protection refused it.
 */
async function plans(stack: SynthesizedStack, planFile?: string): Promise<Plans> {
  if (planFile === undefined) return { fresh: await ownPlan(stack) };
  const saved = await readSavedPlan(stack, planFile);
  const fresh = await planUnprotected(stack, { variables: variablesOf(saved) });
  checkFresh(stack, planFile, saved, fresh);
  return { saved, fresh };
}

/** A new plan. It refreshes only if the stack has other resources, since the review reads the objects itself. */
async function ownPlan(stack: SynthesizedStack): Promise<Plan> {
  if (!hasOtherResources(stack)) return planUnprotected(stack);
  return planUnprotected(stack, { refresh: true }).catch(async (error: unknown) => {
    if (!(error instanceof EngineError)) throw error;
    const plan = await planUnprotected(stack);
    printProgress("warning: Terraform could not refresh the stack's other resources, so their drift is not shown");
    return plan;
  });
}

async function withLive(
  stack: StackDescription,
  subjects: readonly Subject[],
  declared: LiveObjects,
): Promise<Subject[]> {
  const leaving = subjects.flatMap(({ key, before, after }) => (before && !after ? [{ ...before, key }] : []));
  const live = new Map([...declared, ...(leaving.length > 0 ? await readVisibleObjects(stack, leaving) : [])]);
  return subjects.map((subject) => {
    // The stack now names another tenant, and this object is still in the previous tenant.
    const isElsewhere = stack.cluster === undefined && (subject.before?.namespace ?? stack.tenant) !== stack.tenant;
    return isElsewhere ? subject : { ...subject, live: live.get(subject.key) ?? null };
  });
}

async function readQuota(stack: StackDescription): Promise<Fields | undefined> {
  if (stack.cluster !== undefined) return undefined;
  const path = `/api/v1/namespaces/${stack.tenant}/resourcequotas/tenant-quota`;
  try {
    return await new Kubectl(tenantAccess(stack)).get<Fields>(path);
  } catch (error) {
    // A tenant may have no quota, and a broken connection is reported when the objects are read.
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function secretVariables(plan: Plan): string[] {
  const declared = plan.configuration?.root_module?.variables ?? {};
  return Object.entries(variablesOf(plan)).flatMap(([name, value]) =>
    declared[name]?.sensitive && typeof value === "string" ? [value] : [],
  );
}
