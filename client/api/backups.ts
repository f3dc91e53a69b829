import { objectKey } from "../../core/contract/keys";
import {
  type BackupResources,
  backupsPath,
  goodBackups,
  type NewestBackup,
  PLAN,
} from "../../core/platform/backups/api";
import type { Inventory } from "../../core/platform/backups/inventory";
import { ClusterError, ignoring } from "./failures";
import type { Kubectl } from "./kubectl";

export type { NewestBackup };

/** The tenant's objects of a backup kind. A cloud without the backup API has none. */
export async function listBackupObjects<Plural extends keyof BackupResources>(
  kubectl: Kubectl,
  tenant: string,
  plural: Plural,
): Promise<BackupResources[Plural][]> {
  const list = await kubectl
    .get<{ items: BackupResources[Plural][] }>(backupsPath(plural, tenant))
    .catch(ignoring("unserved"));
  return list?.items ?? [];
}

/** Like `listBackupObjects`, but `undefined` without permission to list, as for the tenant's ServiceAccount. */
export function listIfAllowed<Plural extends keyof BackupResources>(
  kubectl: Kubectl,
  tenant: string,
  plural: Plural,
): Promise<BackupResources[Plural][] | undefined> {
  return listBackupObjects(kubectl, tenant, plural).catch(ignoring("forbidden"));
}

/** The newest Ready Backup of each object that has one, by the object's key. `undefined` if this identity may not read them. */
export async function readNewestBackups(
  kubectl: Kubectl,
  tenant: string,
): Promise<Map<string, NewestBackup> | undefined> {
  const backups = await listIfAllowed(kubectl, tenant, "backups");
  if (!backups) return undefined;
  return new Map(
    goodBackups(backups)
      .reverse()
      .map(({ metadata: { name }, spec: { applicationRef, takenAt } }) => [
        objectKey(applicationRef.kind, applicationRef.name),
        { name, takenAt },
      ]),
  );
}

/** Reads objects of several kinds, and reads them again without the Plans if this identity may not see those. */
export async function withoutHiddenPlans<Item extends { readonly kind: string }, Result>(
  items: readonly Item[],
  read: (items: readonly Item[]) => Promise<Result>,
): Promise<Result> {
  try {
    return await read(items);
  } catch (error) {
    if (!(error instanceof ClusterError) || error.failure !== "noBackupRole") throw error;
    return read(items.filter(({ kind }) => kind !== PLAN));
  }
}

/** Everything that the backup API has for the tenant. */
export async function readInventory(kubectl: Kubectl, tenant: string): Promise<Inventory> {
  const [plans, backupJobs, backups, restoreJobs, classes] = await Promise.all([
    listBackupObjects(kubectl, tenant, "plans"),
    listBackupObjects(kubectl, tenant, "backupjobs"),
    listBackupObjects(kubectl, tenant, "backups"),
    listBackupObjects(kubectl, tenant, "restorejobs"),
    listBackupObjects(kubectl, tenant, "backupclasses"),
  ]);
  return { plans, backupJobs, backups, restoreJobs, classes };
}
