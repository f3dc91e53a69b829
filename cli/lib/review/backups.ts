import { UserError } from "../../../core/basics/user-error";
import type { StackDescription } from "../../../core/contract/stack-description";
import type { LiveObject } from "../../../core/kubernetes/live-object";
import { PLAN } from "../../../core/platform/backups/api";
import type { Report } from "../../../core/review/report";
import { type KnownBackups, objectsToLookUp, withSafetyNets } from "../../../core/review/safety-net";
import type { Subject } from "../../../core/terraform/subject";
import { tenantAccess } from "../../../client/api/access";
import { listIfAllowed, readNewestBackups, withoutHiddenPlans } from "../../../client/api/backups";
import { Kubectl } from "../../../client/api/kubectl";
import { type KeyedObject, readStackObjects } from "../../../client/api/stack-objects";

// The part of a review that reads the backup API. An identity without rights there still gets its review.

/** `readStackObjects`, but without the Plans if this identity may not read them. */
export function readVisibleObjects(
  stack: StackDescription,
  objects: readonly KeyedObject[],
): Promise<Map<string, LiveObject>> {
  return withoutHiddenPlans(objects, (visible) => readStackObjects(stack, visible));
}

/** A Plan that this identity may not read counts as not looked for, and not as deleted. */
export async function withoutUnreadPlans(stack: StackDescription, subjects: readonly Subject[]): Promise<Subject[]> {
  const unseen = subjects.filter(({ before, after, live }) => (after ?? before)?.kind === PLAN && !live);
  const mayHide = stack.cluster === undefined && unseen.length > 0;
  const isBlind = mayHide && !(await listIfAllowed(new Kubectl(tenantAccess(stack)), stack.tenant, "plans"));
  return subjects.map((subject) => (isBlind && unseen.includes(subject) ? { ...subject, live: undefined } : subject));
}

/** Adds what is known of the backups of the objects at risk. */
export async function withBackups(
  stack: StackDescription,
  report: Report,
  subjects: readonly Subject[],
  backedUp: readonly string[],
): Promise<Report> {
  const known =
    objectsToLookUp(report).length + backedUp.length > 0 ? await readKnown(stack) : new Map<string, never>();
  return withSafetyNets(report, subjects, known, Date.now(), backedUp);
}

async function readKnown(stack: StackDescription): Promise<KnownBackups> {
  try {
    return (await readNewestBackups(new Kubectl(tenantAccess(stack)), stack.tenant)) ?? "forbidden";
  } catch (error) {
    if (error instanceof UserError) return "failed";
    throw error;
  }
}
