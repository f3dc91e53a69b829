import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { whyClassFails } from "../../core/backups/evidence";
import { markShape } from "../../core/backups/shape";
import { UserError } from "../../core/basics/user-error";
import type { Fields } from "../../core/basics/values";
import { tenantKeyOf } from "../../core/contract/keys";
import type { StackDescription } from "../../core/contract/stack-description";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { applicationRef, type Backup, type BackupJob, BACKUPS_API_VERSION } from "../../core/platform/backups/api";
import { backupsPath, isFinished, jobMessage, type Purpose, type RestoreJob } from "../../core/platform/backups/api";
import { isArchiving } from "../../core/platform/backups/archives";
import { oneLine } from "../process/terminal";
import { readInventory } from "./backups";
import { ignoring } from "./failures";
import type { Report } from "./gone";
import type { Kubectl } from "./kubectl";
import { NotYet, waitFor } from "./wait";

// Jobs are created here and never by Terraform, which would recreate a deleted RestoreJob and so restore again.

const PLURALS = { BackupJob: "backupjobs", RestoreJob: "restorejobs" } as const;

export interface StartedJob {
  readonly kind: keyof typeof PLURALS;
  readonly name: string;
  readonly tenant: string;
}

/** A unique job name of at most 56 characters. A reused name would adopt the old backup and report success. */
export function jobName(object: string, purpose: Purpose, now = new Date()): string {
  const stamp = now.toISOString().replace(/\D/g, "").slice(0, 14);
  return [object.slice(0, 22).replace(/-+$/, ""), purpose, stamp, randomBytes(2).toString("hex")].join("-");
}

function locateJob({ kind, name, tenant }: StartedJob): string {
  return `${backupsPath(PLURALS[kind], tenant)}/${name}`;
}

export async function startJob(kubectl: Kubectl, job: StartedJob, spec: Fields, annotations?: Fields): Promise<void> {
  const { kind, name, tenant } = job;
  const manifest = { apiVersion: BACKUPS_API_VERSION, kind, metadata: { name, annotations }, spec };
  await kubectl.create(backupsPath(PLURALS[kind], tenant), manifest);
}

export async function deleteJob(kubectl: Kubectl, job: StartedJob): Promise<void> {
  await kubectl.delete(locateJob(job)).catch(ignoring("absent"));
}

export interface Patience {
  readonly timeoutSeconds: number;
  readonly report: Report;
  /** Ends the wait with its reason. The job goes on. */
  readonly signal?: AbortSignal;
}

/** Polls until the job has succeeded or failed, and reports each change. It reads the phase: some jobs get no condition. */
export async function waitForJob(
  kubectl: Kubectl,
  started: StartedJob,
  { timeoutSeconds, report, signal }: Patience,
): Promise<BackupJob | RestoreJob> {
  const { kind, name, tenant } = started;
  let reported = "";
  return waitFor<BackupJob | RestoreJob>(timeoutSeconds, async () => {
    signal?.throwIfAborted();
    const job = await kubectl.get<BackupJob | RestoreJob>(locateJob(started)).catch(ignoring("absent"));
    if (!job)
      throw new UserError(`the ${kind} ${name} was deleted while it ran, which does not undo what it has done so far`);
    const state = oneLine([job.status?.phase ?? "Pending", jobMessage(job)].filter(Boolean).join(": "));
    // The caller's error has the reason for a failure.
    if (state !== reported) report(`${kind} ${name}: ${job.status?.phase === "Failed" ? "Failed" : state}`);
    reported = state;
    if (isFinished(job)) return job;
    return new NotYet(
      `the ${kind} ${name} has not ended after ${timeoutSeconds}s (${state}); it is still running, and \`kubectl get ${PLURALS[kind]} ${name} -n ${tenant}\` shows it`,
    );
  });
}

export interface BackupOrder extends Patience {
  readonly live: LiveObject;
  readonly backupClass: string;
  readonly purpose: Purpose;
}

/** Takes a backup that can be restored, to any moment after this has resolved. */
export async function takeBackup(kubectl: Kubectl, stack: StackDescription, order: BackupOrder): Promise<Backup> {
  const { live, backupClass, purpose, report } = order;
  const inventory = await readInventory(kubectl, stack.tenant);
  // A job with a class that does not exist would wait for ever.
  const setting = purpose === "manual" ? "--class" : "backupClass";
  const problem = whyClassFails(backupClass, live.kind, inventory.classes, setting);
  if (problem !== undefined) throw new UserError(problem, "backups.md#what-each-release-lacks");

  const isPostgres = live.kind === "Postgres";
  if (isPostgres && !isArchiving(live, inventory)) {
    report(`${tenantKeyOf(live)} is backed up twice, since the backup that starts its archive may not restore`);
    await runBackupJob(kubectl, stack, { ...order, purpose: "warm-up" });
  }
  const name = await runBackupJob(kubectl, stack, order);
  // See `usableFrom`: the API's times are in whole seconds.
  if (isPostgres) await sleep(1000);
  return kubectl.get<Backup>(`${backupsPath("backups", stack.tenant)}/${name}`);
}

/** Resolves to the name of the Backup. */
async function runBackupJob(kubectl: Kubectl, stack: StackDescription, order: BackupOrder): Promise<string> {
  const { live, backupClass, purpose } = order;
  const object = { kind: live.kind, name: live.metadata.name };
  const started = { kind: "BackupJob", name: jobName(object.name, purpose), tenant: stack.tenant } as const;
  const spec = { applicationRef: applicationRef(object), backupClassName: backupClass };
  await startJob(kubectl, started, spec, markShape(live, stack.platform));
  const job = await waitForJob(kubectl, started, order);
  if (job.status?.phase === "Succeeded") return job.status.backupRef?.name ?? started.name;
  throw new UserError(`the backup of ${tenantKeyOf(live)} failed: ${oneLine(jobMessage(job))}`);
}
