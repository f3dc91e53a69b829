import { timestampOf } from "../../core/basics/time";
import { UserError } from "../../core/basics/user-error";
import { RESTORED_ANNOTATION, RESTORING_ANNOTATION } from "../../core/contract/annotations";
import { objectKey } from "../../core/contract/keys";
import type { StackDescription } from "../../core/contract/stack-description";
import { applicationRef, BACKUPS_GROUP, jobMessage, noBackupRole } from "../../core/platform/backups/api";
import { classFor } from "../../core/platform/backups/inventory";
import {
  planRestore,
  type RestoreEvidence,
  restoreOptions,
  type RestorePlan,
  type RestoreRequest,
} from "../../core/backups/restore-plan";
import { tenantAccess } from "../../client/api/access";
import { mayCreate } from "../../client/api/backup-evidence";
import { jobName, type Purpose, startJob, takeBackup, waitForJob } from "../../client/api/backup-jobs";
import { readInventory } from "../../client/api/backups";
import { hasReason } from "../../client/api/failures";
import { Kubectl } from "../../client/api/kubectl";
import { patchObject } from "../../client/api/stack-objects";
import { readTenantObject } from "../../client/api/tenant-objects";
import { oneLine, printProgress } from "../../client/process/terminal";

/** Extra time to wait, since the driver reports its own timeout a little late, with a better message than ours. */
const REPORT_MARGIN_SECONDS = 30;

/** The steps of one restore, in the order of its methods. */
export class RestoreRun {
  readonly targetKey: string;
  private readonly kubectl: Kubectl;

  constructor(
    private readonly stack: StackDescription,
    private readonly request: RestoreRequest,
    private readonly timeoutSeconds: number,
  ) {
    this.targetKey = objectKey(request.target.kind, request.target.name);
    this.kubectl = new Kubectl(tenantAccess(stack));
  }

  /** Works out what the restore would do. Changes nothing. */
  async plan(): Promise<RestorePlan> {
    const { tenant } = this.stack;
    const [evidence, mayRestore] = await Promise.all([
      this.readEvidence(),
      mayCreate(this.kubectl, tenant, BACKUPS_GROUP, "restorejobs"),
    ]);
    if (mayRestore) return planRestore(this.request, evidence);
    const { cause, remedy } = noBackupRole("create", "restorejobs", tenant);
    throw new UserError(`${cause}; ${remedy}`, "backups.md#rights");
  }

  /** Backs the target up, and returns the backup's name, or `null` if the plan has no such backup. */
  async backUpTarget({ safety }: RestorePlan): Promise<string | null> {
    if ("obstacle" in safety) return null;
    return this.backUp(safety.backupClass, "pre-restore").catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      throw new UserError(
        `${error.message}\nNothing was restored. To overwrite ${this.targetKey} without a backup, add --skip-backup.`,
      );
    });
  }

  /** Resolves to the name of the job, once that has succeeded. */
  async restore(plan: RestorePlan, backupBefore: string | null): Promise<string> {
    const { kubectl, request, timeoutSeconds } = this;
    await this.refuseIfOutdated(plan, backupBefore);
    const started = {
      kind: "RestoreJob",
      name: jobName(request.target.name, "restore"),
      tenant: this.stack.tenant,
    } as const;
    const patience = timeoutSeconds + REPORT_MARGIN_SECONDS;
    const spec = {
      backupRef: { name: plan.backup.metadata.name },
      targetApplicationRef: applicationRef(request.target),
      options: restoreOptions(request, timeoutSeconds),
    };

    // A write to the target would resume its suspended release, so annotate it only before and after the job.
    await this.annotate({
      [RESTORING_ANNOTATION]: timestampOf((Math.ceil(Date.now() / 1000) + patience) * 1000),
      ...(plan.contents && { [RESTORED_ANNOTATION]: JSON.stringify(plan.contents) }),
    });
    const unmark = (): Promise<unknown> =>
      this.annotate({ [RESTORING_ANNOTATION]: null }).catch(
        warn(`${this.targetKey} is still marked as being restored`),
      );
    await startJob(kubectl, started, spec).catch(async (error: unknown) => {
      // Unless the server itself refused the job, the job may exist after all, so keep the mark.
      if (hasReason(error, "refused", "forbidden", "unserved")) await unmark();
      throw error;
    });
    const job = await waitForJob(kubectl, started, patience);
    await unmark();

    if (job.status?.phase === "Succeeded") return started.name;
    const way = backupBefore === null ? "" : ` What it held before is in the backup ${backupBefore}.`;
    throw new UserError(
      `the restore failed: ${oneLine(jobMessage(job))}\nNothing is rolled back, so ${this.targetKey} may have lost its data.${way}`,
      "backups.md#if-a-restore-fails",
    );
  }

  /**
   * Backs up a restored Postgres, which archives nothing until then. A failure is only a warning: the restore
   * succeeded.
   */
  async backUpResult(): Promise<string | null> {
    const { source, target } = this.request;
    if (target.kind !== "Postgres") return null;
    const backUp = async (): Promise<string> => {
      const inventory = await readInventory(this.kubectl, this.stack.tenant);
      const backupClass = classFor(target, inventory) ?? classFor(source, inventory);
      if (backupClass === undefined) throw new UserError("no BackupClass is known for it");
      return this.backUp(backupClass, "post-restore");
    };
    return backUp().catch(warn(`${this.targetKey} is restored, but archives nothing until it is backed up`));
  }

  /**
   * Plans again, since the prompt and the backup may have taken hours. The target's own new backup is not considered.
   */
  private async refuseIfOutdated({ backup }: RestorePlan, backupBefore: string | null): Promise<void> {
    const evidence = await this.readEvidence();
    const backups = evidence.inventory.backups.filter(({ metadata }) => metadata.name !== backupBefore);
    const now = planRestore(this.request, { ...evidence, inventory: { ...evidence.inventory, backups } });
    if (now.backup.metadata.name === backup.metadata.name) return;
    throw new UserError(
      "the source's backups have changed in the meantime, so nothing was restored; run the command again",
    );
  }

  private async readEvidence(): Promise<RestoreEvidence> {
    const { kubectl, stack, request } = this;
    const [inventory, source, target] = await Promise.all([
      readInventory(kubectl, stack.tenant),
      readTenantObject(kubectl, stack.tenant, request.source.kind, request.source.name),
      readTenantObject(kubectl, stack.tenant, request.target.kind, request.target.name),
    ]);
    return { stack, inventory, source, target, now: Date.now() };
  }

  private backUp(backupClass: string, purpose: Purpose): Promise<string> {
    const { kubectl, stack, request, timeoutSeconds } = this;
    return takeBackup(kubectl, stack.tenant, { object: request.target, backupClass, purpose, timeoutSeconds });
  }

  /** Annotates the target, unless it is a deleted machine that the restore will create again. */
  private async annotate(annotations: Readonly<Record<string, string | null>>): Promise<void> {
    const { kind, name } = this.request.target;
    const live = await readTenantObject(this.kubectl, this.stack.tenant, kind, name);
    if (live) await patchObject(this.kubectl, live, { metadata: { annotations } });
  }
}

function warn(consequence: string): (error: unknown) => null {
  return (error) => {
    if (!(error instanceof UserError)) throw error;
    printProgress(`warning: ${consequence}: ${oneLine(error.message)}`);
    return null;
  };
}
