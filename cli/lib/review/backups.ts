import { UserError } from "../../../core/basics/user-error";
import type { StackDescription } from "../../../core/contract/stack-description";
import type { LiveObject } from "../../../core/kubernetes/live-object";
import { bindingRemedy, PLAN } from "../../../core/platform/backups/api";
import { type BackupEvidence, judgeBackups, refusedPlan } from "../../../core/backups/evidence";
import type { Evidence } from "../../../core/guard/edits";
import type { ObjectRisk, Report } from "../../../core/review/report";
import { withoutRestoreLeftovers } from "../../../core/backups/restored";
import { type KnownBackups, objectsToLookUp, withSafetyNets } from "../../../core/backups/safety-net";
import type { Subject } from "../../../core/terraform/subject";
import { tenantAccess } from "../../../client/api/access";
import { readBackupEvidence, readRestores } from "../../../client/api/backup-evidence";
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

/** The unfinished restores in a tenant stack's tenant. They do not concern a workload stack. */
export async function readStackRestores(stack: StackDescription): Promise<BackupEvidence["restores"]> {
  return stack.cluster === undefined ? readRestores(new Kubectl(tenantAccess(stack)), stack) : undefined;
}

interface BackupReview {
  /** A Plan that cannot be read counts as not looked for, and not as deleted. */
  readonly subjects: readonly Subject[];
  readonly refusals: readonly ObjectRisk[];
}

/** What the plan's check would say of backups and restores. A workload stack has no `evidence`. */
export async function reviewBackups(
  stack: StackDescription,
  found: readonly Subject[],
  evidence: Evidence | undefined,
  restores: BackupEvidence["restores"],
): Promise<BackupReview> {
  if (!evidence) return { subjects: found, refusals: [] };
  const subjects = found.map((one) => (one.live ? { ...one, live: withoutRestoreLeftovers(one.live) } : one));
  const kubectl = new Kubectl(tenantAccess(stack));
  const unseen = subjects.filter(({ before, after, live }) => (after ?? before)?.kind === PLAN && !live);
  const [backups, isBlind] = await Promise.all([
    readBackupEvidence(kubectl, stack.tenant, evidence, restores),
    unseen.length > 0 && listIfAllowed(kubectl, stack.tenant, "plans").then((plans) => plans === undefined),
  ]);
  if (!isBlind) return { subjects, refusals: judgeBackups(stack, evidence, backups) };
  const message = `this identity may not read Plans; ${bindingRemedy(stack.tenant)}`;
  return {
    subjects: subjects.map((subject) => (unseen.includes(subject) ? { ...subject, live: undefined } : subject)),
    refusals: [
      ...unseen.map(({ key }) => refusedPlan(key, message)),
      ...judgeBackups(stack, evidence, { ...backups, unwritable: [] }),
    ],
  };
}

/** Adds what is known of the backups of the objects at risk. */
export async function withBackups(
  stack: StackDescription,
  report: Report,
  subjects: readonly Subject[],
): Promise<Report> {
  const known = objectsToLookUp(report).length > 0 ? await readKnown(stack) : new Map<string, never>();
  return withSafetyNets(report, subjects, known, Date.now());
}

async function readKnown(stack: StackDescription): Promise<KnownBackups> {
  try {
    return (await readNewestBackups(new Kubectl(tenantAccess(stack)), stack.tenant)) ?? "forbidden";
  } catch (error) {
    if (error instanceof UserError) return "failed";
    throw error;
  }
}
