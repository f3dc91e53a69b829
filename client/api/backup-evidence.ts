import { revisionAnnotation } from "../../core/contract/annotations";
import { objectKey } from "../../core/contract/keys";
import type { StackDescription } from "../../core/contract/stack-description";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { BACKUPS_GROUP, isBackupKind, isFinished, PLAN, restoreTarget } from "../../core/platform/backups/api";
import { API_GROUP } from "../../core/platform/devspace";
import { type BackupEvidence, plansIn } from "../../core/backups/evidence";
import type { Evidence } from "../../core/guard/edits";
import { listIfAllowed } from "./backups";
import type { Kubectl } from "./kubectl";
import { readTenantObject } from "./tenant-objects";

type Restores = BackupEvidence["restores"];

/** The unfinished restores. This needs only the stack, so it can run in parallel with the read of the objects. */
export async function readRestores(kubectl: Kubectl, { tenant, objects }: StackDescription): Promise<Restores> {
  if (!objects.some(({ kind }) => isBackupKind(kind))) return new Map();
  const running = (await listIfAllowed(kubectl, tenant, "restorejobs"))?.filter((job) => !isFinished(job));
  if (!running) return undefined;
  const needsBackups = running.some(({ spec }) => !spec.targetApplicationRef);
  const backups = (needsBackups ? await listIfAllowed(kubectl, tenant, "backups") : undefined) ?? [];
  return new Map(
    running.flatMap((job) => {
      const target = restoreTarget(job, backups);
      return target ? [[objectKey(target.kind, target.name), job.metadata.name] as const] : [];
    }),
  );
}

/** The input of `judgeBackups`. For a stack without a Plan, this makes no API call. */
export async function readBackupEvidence(
  kubectl: Kubectl,
  tenant: string,
  evidence: Evidence,
  restores: Restores,
): Promise<BackupEvidence> {
  const [classes, foreign, unwritable] = await Promise.all([
    plansIn(evidence).length > 0 ? listIfAllowed(kubectl, tenant, "backupclasses") : undefined,
    readForeign(kubectl, tenant, evidence),
    unwritablePlans(kubectl, tenant, evidence),
  ]);
  return { restores, classes, foreign, unwritable, now: Date.now() };
}

async function readForeign(kubectl: Kubectl, tenant: string, evidence: Evidence): Promise<Map<string, LiveObject>> {
  const found = await Promise.all(
    plansIn(evidence).map(async ({ of: { kind, name }, isObjectDeclared }) => {
      const key = objectKey(kind, name);
      if (isObjectDeclared) return [];
      const live = evidence.live.get(key) ?? (await readTenantObject(kubectl, tenant, kind, name));
      return live ? [[key, live] as const] : [];
    }),
  );
  return new Map(found.flat());
}

/**
 * The Plans that the deploy would write and this identity may not. Empty for a read-only identity, which may still
 * plan.
 */
async function unwritablePlans(kubectl: Kubectl, tenant: string, { objects, live }: Evidence): Promise<string[]> {
  const written = objects
    .filter(({ kind }) => kind === PLAN)
    .filter(
      ({ key, revision = "" }) => live.get(key)?.metadata.annotations?.[revisionAnnotation(revision)] === undefined,
    )
    .map(({ key }) => key);
  if (written.length === 0 || (await mayCreate(kubectl, tenant, BACKUPS_GROUP, "plans"))) return [];
  return (await mayCreate(kubectl, tenant, API_GROUP, "postgreses")) ? written : [];
}

export async function mayCreate(
  kubectl: Kubectl,
  namespace: string,
  group: string,
  resource: string,
): Promise<boolean> {
  const spec = { resourceAttributes: { namespace, verb: "create", group, resource } };
  return (await kubectl.review<{ allowed: boolean }>("authorization.k8s.io", "SelfSubjectAccessReview", spec)).allowed;
}
