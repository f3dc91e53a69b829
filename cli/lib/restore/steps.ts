import { tenantAccess } from "../../../client/api/access";
import { mayCreate } from "../../../client/api/backup-evidence";
import { deleteJob, jobName, type StartedJob, startJob, takeBackup, waitForJob } from "../../../client/api/backup-jobs";
import { readInventory } from "../../../client/api/backups";
import { hasReason } from "../../../client/api/failures";
import { uninstallObject } from "../../../client/api/finalizers";
import { Kubectl } from "../../../client/api/kubectl";
import { patchObject } from "../../../client/api/stack-objects";
import { readTenantObject } from "../../../client/api/tenant-objects";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { oneLine, printProgress } from "../../../client/process/terminal";
import { planRestore, type RestorePlan } from "../../../core/backups/restore-plan";
import {
  keyOf,
  type RestoreEvidence,
  restoreOptions,
  type RestoreRequest,
} from "../../../core/backups/restore-request";
import { timestampOf } from "../../../core/basics/time";
import { UserError } from "../../../core/basics/user-error";
import { canonicalJson, isFields } from "../../../core/basics/values";
import { RESTORING_ANNOTATION } from "../../../core/contract/annotations";
import { markRestored } from "../../../core/contract/restore-marks";
import type { StackDescription } from "../../../core/contract/stack-description";
import type { LiveObject } from "../../../core/kubernetes/live-object";
import { applicationRef, BACKUPS_GROUP, jobMessage, noBackupRole } from "../../../core/platform/backups/api";
import type { Purpose } from "../../../core/platform/backups/api";
import { classFor } from "../../../core/platform/backups/inventory";
import { readDeclared } from "../../../core/terraform/code";
import { Copy } from "./copy";

/** Extra time to wait, since the driver reports its own timeout a little late, with a better message than ours. */
const REPORT_MARGIN_SECONDS = 30;

/** A tenant cannot read the log that would show this cause. */
const TOO_LATE =
  "A Postgres cannot be restored to a time after its last transaction. Try an earlier --at, or --latest.";

/** The backups of the target around a restore, by name. */
export interface TargetBackups {
  readonly backupBefore: string | null;
  readonly backupAfter: string | null;
}

/** One restore. The command can die at any point: nothing is overwritten until the target's backup has succeeded. */
export class RestoreRun {
  readonly kubectl: Kubectl;
  readonly job: StartedJob;
  private readonly stack: StackDescription;
  private readonly targetKey: string;
  private readonly copy: Copy;

  constructor(
    private readonly synthesized: SynthesizedStack,
    private readonly request: RestoreRequest,
    private readonly timeoutSeconds: number,
    /** Ends a restore into a copy at its next wait. */
    private readonly signal?: AbortSignal,
  ) {
    this.stack = synthesized.description;
    this.targetKey = keyOf(request.target);
    this.kubectl = new Kubectl(tenantAccess(this.stack));
    this.copy = new Copy(this.kubectl, this.stack, request.target, signal);
    this.job = { kind: "RestoreJob", name: jobName(request.target.name, "restore"), tenant: this.stack.tenant };
  }

  /** Works out what the restore would do. Changes nothing. */
  async plan(): Promise<RestorePlan> {
    const { tenant } = this.stack;
    const [evidence, mayRestore] = await Promise.all([
      this.readEvidence(),
      mayCreate(this.kubectl, tenant, BACKUPS_GROUP, "restorejobs"),
    ]);
    if (!mayRestore) {
      const { cause, remedy } = noBackupRole("create", "restorejobs", tenant);
      throw new UserError(`${cause}; ${remedy}`, "backups.md#rights");
    }
    const plan = planRestore(this.request, evidence);
    if (plan.copy) await this.copy.refuseOverQuota(plan.copy);
    return plan;
  }

  /** Makes the target of a plan that has a `copy`, and restores into it. */
  async restoreIntoCopy(plan: RestorePlan): Promise<void> {
    await this.copy.create(plan);
    await this.startJob(plan);
    const failure = await this.awaitJob();
    if (failure !== undefined) throw new UserError(failure, "backups.md#if-a-restore-fails");
    await this.copy.complete(plan);
  }

  /** Removes as much as `restoreIntoCopy` has made. */
  async removeCopy(): Promise<void> {
    await deleteJob(this.kubectl, this.job);
    const live = await this.readTarget();
    if (live) await uninstallObject(this.kubectl, this.stack, live, printProgress);
  }

  /** Backs the target up, and restores into it. */
  async overwrite(plan: RestorePlan): Promise<TargetBackups> {
    await this.refuseIfOutdated(plan, null);
    const backupBefore = await this.backUpTarget(plan);
    if (backupBefore !== null) await this.refuseIfOutdated(plan, backupBefore);

    // A write to the target would resume its suspended release, so annotate it only before and after the job.
    const until = (Math.ceil(Date.now() / 1000) + this.timeoutSeconds + REPORT_MARGIN_SECONDS) * 1000;
    await this.annotate({
      [RESTORING_ANNOTATION]: timestampOf(until),
      ...(plan.restored && markRestored(plan.restored.contents, plan.restored.logins)),
    });
    const unmark = (): Promise<unknown> =>
      this.annotate({ [RESTORING_ANNOTATION]: null }).catch(
        warn(`${this.targetKey} is still marked as being restored`),
      );
    await this.startJob(plan).catch(async (error: unknown) => {
      // Unless the server itself refused the job, the job may exist after all, so keep the mark.
      if (hasReason(error, "refused", "forbidden", "unserved")) await unmark();
      throw error;
    });
    const failure = await this.awaitJob();
    await unmark();

    if (failure === undefined) return { backupBefore, backupAfter: await this.backUpResult() };
    const way = backupBefore === null ? "" : ` What it held before is in the backup ${backupBefore}.`;
    throw new UserError(
      `${failure}\nNothing is rolled back, so ${this.targetKey} may have lost its data.${way}`,
      "backups.md#if-a-restore-fails",
    );
  }

  private startJob({ backup }: RestorePlan): Promise<void> {
    return startJob(this.kubectl, this.job, {
      backupRef: { name: backup.metadata.name },
      targetApplicationRef: applicationRef(this.request.target),
      options: restoreOptions(this.request, this.timeoutSeconds),
    });
  }

  /** Resolves to why the job has failed, if it has. */
  private async awaitJob(): Promise<string | undefined> {
    const timeoutSeconds = this.timeoutSeconds + REPORT_MARGIN_SECONDS;
    const job = await waitForJob(this.kubectl, this.job, {
      timeoutSeconds,
      report: printProgress,
      signal: this.signal,
    });
    if (job.status?.phase === "Succeeded") return undefined;
    const { target, point } = this.request;
    const advice = target.kind === "Postgres" && point !== "latest" ? `\n${TOO_LATE}` : "";
    return `the restore failed: ${oneLine(jobMessage(job))}${advice}`;
  }

  private async backUpTarget({ safety }: RestorePlan): Promise<string | null> {
    if ("obstacle" in safety) return null;
    return this.backUp(safety.backupClass, "pre-restore").catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      throw new UserError(
        `${error.message}\nNothing was restored. To overwrite ${this.targetKey} without a backup, add --skip-backup.`,
      );
    });
  }

  /** A restored Postgres archives nothing until it is backed up. A failure is only a warning: the restore succeeded. */
  private async backUpResult(): Promise<string | null> {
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

  /** Plans again, since the question and the backup may each have taken hours. The target's new backup does not count. */
  private async refuseIfOutdated(plan: RestorePlan, backupBefore: string | null): Promise<void> {
    const evidence = await this.readEvidence();
    const backups = evidence.inventory.backups.filter(({ metadata }) => metadata.name !== backupBefore);
    const now = planRestore(this.request, { ...evidence, inventory: { ...evidence.inventory, backups } });
    const refuse = (what: string): never => {
      throw new UserError(`${what} changed in the meantime, so nothing was restored; run the command again`);
    };
    if (now.backup.metadata.name !== plan.backup.metadata.name) refuse("the source's backups have");
    if (now.targetUid !== plan.targetUid || canonicalJson(now.safety) !== canonicalJson(plan.safety))
      refuse(`${this.targetKey} has`);
  }

  private async readEvidence(): Promise<RestoreEvidence> {
    const { kubectl, stack, request } = this;
    const [inventory, source, target] = await Promise.all([
      readInventory(kubectl, stack.tenant),
      readTenantObject(kubectl, stack.tenant, request.source.kind, request.source.name),
      this.readTarget(),
    ]);
    const inCode = stack.objects.find(({ key }) => key === keyOf(request.source));
    const spec = inCode && readDeclared(inCode, this.synthesized.config, {}).manifest.spec;
    return { stack, inventory, source, target, declared: isFields(spec) ? spec : undefined, now: Date.now() };
  }

  private readTarget(): Promise<LiveObject | undefined> {
    const { kind, name } = this.request.target;
    return readTenantObject(this.kubectl, this.stack.tenant, kind, name);
  }

  private async backUp(backupClass: string, purpose: Purpose): Promise<string> {
    const { kubectl, stack, timeoutSeconds } = this;
    const live = await this.readTarget();
    if (!live) throw new UserError(`${this.targetKey} has been deleted`);
    const order = { live, backupClass, purpose, timeoutSeconds, report: printProgress };
    return (await takeBackup(kubectl, stack, order)).metadata.name;
  }

  /** Annotates the target, unless it is a deleted machine that the restore will create again. */
  private async annotate(annotations: Readonly<Record<string, string | null>>): Promise<void> {
    const live = await this.readTarget();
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
