import { tenantAccess } from "../../../client/api/access";
import { readDigestKey } from "../../../client/api/digest-key";
import { Kubectl } from "../../../client/api/kubectl";
import { ClusterAbsentError } from "../../../client/api/managed-cluster";
import { connectTo } from "../../../client/api/stack-objects";
import { readTenantQuota } from "../../../client/api/tenant-objects";
import type { AppStack, SynthesizedStack } from "../../../client/app/synthesized";
import { printProgress } from "../../../client/process/terminal";
import { EngineError } from "../../../client/terraform/engine";
import { initialize } from "../../../client/terraform/initialize";
import { withoutRestoreLeftovers } from "../../../core/backups/restored";
import { UserError } from "../../../core/basics/user-error";
import type { Fields } from "../../../core/basics/values";
import type { StackDescription } from "../../../core/contract/stack-description";
import { WHOLE_STATE } from "../../../core/guard/finding";
import type { LiveObject } from "../../../core/kubernetes/live-object";
import { review } from "../../../core/review/review";
import { type Plan, variablesOf } from "../../../core/terraform/plan-json";
import type { Subject } from "../../../core/terraform/subject";
import { readVisibleObjects, withBackups, withoutUnreadPlans } from "./backups";
import { withCharts } from "./charts";
import { type DigestedReport, digestReview } from "./digest";
import { exemptionChanges, listNewExemptions } from "./exemptions";
import { type JudgedPlan, planWithoutTerraform, planWithTerraform } from "./judged-plan";
import { isSpelledOut } from "./plan-from-state";
import { checkFresh, checkVerdict, readSavedPlan } from "./saved-plan";
import { hasOtherResources, otherResources, planFromCode, plannedObjects, type PlannedObjects } from "./subjects";

type LiveObjects = ReadonlyMap<string, LiveObject>;

/** A report together with its inputs, which include secrets. */
export interface PlanReview extends PlannedObjects {
  readonly report: DigestedReport;
}

/** Reviews a deploy of the stack, using a new plan or the plan in `planFile`. */
export async function reviewDeploy(stack: AppStack, planFile?: string): Promise<DigestedReport> {
  // The S3 client is slow to load, so it loads while the engine works.
  const [report, ofLock] = await Promise.all([
    reviewChange(stack, planFile),
    import("../../../client/state/lock.js").then(({ warnOfLock }) => warnOfLock(stack.description)),
  ]);
  return { ...report, warnings: [...ofLock, ...report.warnings] };
}

async function reviewChange(synthesized: AppStack, planFile?: string): Promise<DigestedReport> {
  const absence = await findClusterAbsence(synthesized);
  if (absence) return reviewWithoutCluster(synthesized, absence.message);
  const stack = await initialize(synthesized);
  if (planFile === undefined) return (await reviewPlan(await planForReview(stack))).report;

  // A saved plan may be stale, and lacks the objects if it was refused, so it is compared with a fresh one.
  const saved = await readSavedPlan(stack, planFile);
  const fresh = await planWithTerraform(stack, { variables: variablesOf(saved) });
  checkFresh(stack, planFile, saved, fresh.plan);
  const { report } = await reviewPlan(fresh, saved.errored ? undefined : saved);
  checkVerdict(stack, planFile, saved, report.refused || fresh.notes !== undefined);
  return report;
}

/** It refreshes only if the stack has other resources, since the review reads the objects itself. */
async function planForReview(stack: AppStack): Promise<JudgedPlan> {
  if (isSpelledOut(stack)) return (await planWithoutTerraform(stack)) ?? planWithTerraform(stack);
  if (!hasOtherResources(stack)) return planWithTerraform(stack);
  return planWithTerraform(stack, { refresh: true }).catch(async (error: unknown) => {
    if (!(error instanceof EngineError)) throw error;
    const judged = await planWithTerraform(stack);
    printProgress("warning: Terraform could not refresh the stack's other resources, so their drift is not shown");
    return judged;
  });
}

/** Reviews a workload stack from its code alone, since Terraform cannot plan until the cluster exists. */
export async function reviewWithoutCluster(stack: SynthesizedStack, clusterAbsence: string): Promise<DigestedReport> {
  const plan = planFromCode(stack);
  const planned = plannedObjects(stack, plan);
  const { subjects } = planned;
  const ofObjects = review(stack.description, subjects, {
    clusterAbsence,
    resources: otherResources(plan, planned),
    exemptions: listNewExemptions(stack.config),
  });
  const report = withCharts(ofObjects, stack, plan, subjects);
  return { ...report, digest: digestReview(report, { stack, plan, subjects }, await readDigestKey(stack.description)) };
}

/** What a plan would do to the objects as they are now. `refreshed` is the same plan with a refresh of the other resources. */
export async function reviewPlan(judged: JudgedPlan, refreshed = judged.plan): Promise<PlanReview> {
  const { stack, plan, verdict, notes } = judged;
  const { description } = stack;
  const planned = plannedObjects(stack, plan);
  // Nothing in another project's state is this stack's to change.
  const isForeign = verdict.findings.some(({ object }) => object === WHOLE_STATE);
  const [subjects, digestKey, quota] = await Promise.all([
    withLive(judged, isForeign ? [] : planned.subjects),
    readDigestKey(description),
    readQuota(description),
  ]);
  const ofObjects = review(description, subjects, {
    resources: otherResources(refreshed, planned),
    exemptions: exemptionChanges(plan),
    secretVariables: secretVariables(plan),
    ...{ verdict, notes, quota },
  });
  const report = withCharts(ofObjects, stack, plan, subjects);
  const digest = digestReview(report, { stack, plan: refreshed, subjects }, digestKey);
  return {
    ...planned,
    subjects,
    report: { ...(await withBackups(description, report, subjects, verdict.backedUp)), digest },
  };
}

/** Why a workload stack's cluster cannot be read, if that is because it does not exist. */
export async function findClusterAbsence({ description }: SynthesizedStack): Promise<ClusterAbsentError | undefined> {
  try {
    if (description.cluster !== undefined) await connectTo(description);
    return undefined;
  } catch (error) {
    // A cluster that exists but cannot be read may hold anything, so that is an error.
    if (error instanceof ClusterAbsentError && !error.object) return error;
    throw error;
  }
}

async function withLive(
  { stack: { description }, verdict, live }: JudgedPlan,
  subjects: readonly Subject[],
): Promise<Subject[]> {
  const wanted = subjects.flatMap(({ key, before, after }) =>
    [after ?? before].flatMap((one) => (one ? { ...one, key } : [])),
  );
  const objects: LiveObjects = live ?? (await readVisibleObjects(description, wanted));
  const found = subjects.map((subject) => {
    // The stack now names another tenant, and this object is still in the previous tenant.
    const { tenant, cluster } = description;
    if (cluster === undefined && (subject.before?.namespace ?? tenant) !== tenant) return subject;
    const object = objects.get(subject.key);
    return {
      ...subject,
      live: object ? withoutRestoreLeftovers(object) : null,
      isAdopted: verdict.adopted.includes(subject.key),
    };
  });
  return withoutUnreadPlans(description, found);
}

async function readQuota(stack: StackDescription): Promise<Fields | undefined> {
  if (stack.cluster !== undefined) return undefined;
  try {
    return await readTenantQuota(new Kubectl(tenantAccess(stack)), stack.tenant);
  } catch (error) {
    // A broken connection is reported when the objects are read.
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
