import type { LiveObject } from "../../platform/live-object";
import type { Report } from "../../platform/review/report";
import { review } from "../../platform/review/review";
import type { Subject } from "../../platform/review/subject";
import type { StackDescription } from "../../platform/stack-description";
import { UserError } from "../../platform/user-error";
import type { Fields } from "../../platform/values";
import { tenantAccess } from "../cluster/access";
import { Kubectl } from "../cluster/kubectl";
import { ClusterAbsentError, readStackObjects } from "../cluster/stack-objects";
import type { SynthesizedStack } from "../stack/synthesized";
import { planUnprotected } from "../terraform/plan";
import { type Plan, variablesOf } from "../terraform/plan-json";
import { clusterRefusals } from "./cluster-refusals";
import { checkFresh, checkVerdict, readSavedPlan } from "./saved-plan";
import { otherResources, plannedObjects } from "./subjects";

type LiveObjects = ReadonlyMap<string, LiveObject>;

/** What deploying the stack would do, by a plan of its own or by the one in `planFile`. */
export async function reviewDeploy(stack: SynthesizedStack, planFile?: string): Promise<Report> {
  const { description } = stack;
  const reading = readStackObjects(description, description.objects);
  if (description.cluster !== undefined) {
    const absence = await absenceOf(reading);
    // Terraform cannot plan without the cluster, and there is nothing to compare with.
    if (absence) return review(description, plannedObjects(stack, {}).subjects, { clusterAbsence: absence.message });
  }
  const [{ saved, fresh }, declared, quota, refusals] = await Promise.all([
    plans(stack, planFile),
    reading,
    readQuota(description),
    clusterRefusals(stack),
  ]);
  const planned = plannedObjects(stack, fresh);
  const report = review(description, await withLive(description, planned.subjects, declared), {
    // Only a saved plan has refreshed them, and only one that succeeded has them all.
    resources: otherResources(saved && !saved.errored ? saved : fresh, planned),
    secretVariables: secretVariables(fresh),
    quota,
    refusals,
  });
  if (planFile !== undefined && saved) checkVerdict(stack, planFile, saved, report.refused);
  return report;
}

async function absenceOf(reading: Promise<LiveObjects>): Promise<ClusterAbsentError | undefined> {
  try {
    await reading;
    return undefined;
  } catch (error) {
    // A cluster that exists but cannot be read may hold anything, so nothing true can be said of it.
    if (error instanceof ClusterAbsentError && !error.object) return error;
    throw error;
  }
}

/** A saved plan cannot say whether it is stale, and lacks the objects if protection refused it. A fresh one settles both. */
async function plans(stack: SynthesizedStack, planFile?: string): Promise<{ saved?: Plan; fresh: Plan }> {
  if (planFile === undefined) return { fresh: await planUnprotected(stack) };
  const saved = await readSavedPlan(stack, planFile);
  const fresh = await planUnprotected(stack, variablesOf(saved));
  checkFresh(stack, planFile, saved, fresh);
  return { saved, fresh };
}

async function withLive(
  stack: StackDescription,
  subjects: readonly Subject[],
  declared: LiveObjects,
): Promise<Subject[]> {
  const leaving = subjects.flatMap(({ key, before, after }) => (before && !after ? [{ ...before, key }] : []));
  const live = new Map([...declared, ...(leaving.length > 0 ? await readStackObjects(stack, leaving) : [])]);
  return subjects.map((subject) => {
    // The stack was moved, and this object is still in the earlier tenant.
    const isElsewhere = stack.cluster === undefined && (subject.before?.namespace ?? stack.tenant) !== stack.tenant;
    return isElsewhere ? subject : { ...subject, live: live.get(subject.key) ?? null };
  });
}

async function readQuota(stack: StackDescription): Promise<Fields | undefined> {
  if (stack.cluster !== undefined) return undefined;
  const path = `/api/v1/namespaces/${stack.tenant}/resourcequotas/tenant-quota`;
  try {
    return await new Kubectl(tenantAccess(stack)).json<Fields>(["get", `--raw=${path}`]);
  } catch (error) {
    // A tenant need not have one, and a broken connection shows in reading the objects.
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
