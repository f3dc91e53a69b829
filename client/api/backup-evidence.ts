import type { BackupEvidence } from "../../core/backups/evidence";
import { objectKey } from "../../core/contract/keys";
import type { StackDescription } from "../../core/contract/stack-description";
import { BACKUPS_GROUP, isFinished, PLAN, restoreTarget } from "../../core/platform/backups/api";
import { API_GROUP } from "../../core/platform/devspace";
import { listIfAllowed } from "./backups";
import type { Kubectl } from "./kubectl";

/** What the rules need of the backup API. For a stack without a Plan, that is one call. */
export async function readBackupEvidence(
  kubectl: Kubectl,
  { tenant, objects }: StackDescription,
): Promise<BackupEvidence> {
  const hasPlan = objects.some(({ kind }) => kind === PLAN);
  const [restores, classes, lacksPlanRole] = await Promise.all([
    readRestores(kubectl, tenant),
    hasPlan ? listIfAllowed(kubectl, tenant, "backupclasses") : undefined,
    hasPlan && deploysAllButPlans(kubectl, tenant),
  ]);
  return { restores, classes, lacksPlanRole, now: Date.now() };
}

async function readRestores(kubectl: Kubectl, tenant: string): Promise<BackupEvidence["restores"]> {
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

async function deploysAllButPlans(kubectl: Kubectl, tenant: string): Promise<boolean> {
  return (
    !(await mayCreate(kubectl, tenant, BACKUPS_GROUP, "plans")) && mayCreate(kubectl, tenant, API_GROUP, "postgreses")
  );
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
