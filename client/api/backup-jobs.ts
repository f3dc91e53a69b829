import { randomBytes } from "node:crypto";
import { UserError } from "../../core/basics/user-error";
import type { Fields } from "../../core/basics/values";
import {
  BACKUPS_API_VERSION,
  type BackupJob,
  backupsPath,
  isFinished,
  jobMessage,
} from "../../core/platform/backups/api";
import { applicationRef, type RestoreJob } from "../../core/platform/backups/api";
import type { ObjectName } from "../../core/platform/health/parts";
import { oneLine, printProgress } from "../process/terminal";
import { ignoring } from "./failures";
import type { Kubectl } from "./kubectl";
import { NotYet, waitFor } from "./wait";

// Jobs are created here and never by Terraform, which would recreate a deleted RestoreJob and so restore again.

const PLURALS = { BackupJob: "backupjobs", RestoreJob: "restorejobs" } as const;

/** Says in a job's name why it was made. */
export type Purpose = "manual" | "pre-restore" | "restore" | "post-restore";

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

export async function startJob(kubectl: Kubectl, job: StartedJob, spec: Fields): Promise<void> {
  const { kind, name, tenant } = job;
  await kubectl.create(backupsPath(PLURALS[kind], tenant), {
    apiVersion: BACKUPS_API_VERSION,
    kind,
    metadata: { name },
    spec,
  });
}

/**
 * Polls until the job has succeeded or failed, and prints each change. It reads the phase: some jobs get no condition.
 */
export async function waitForJob(
  kubectl: Kubectl,
  { kind, name, tenant }: StartedJob,
  timeoutSeconds: number,
): Promise<BackupJob | RestoreJob> {
  let printed = "";
  return waitFor<BackupJob | RestoreJob>(timeoutSeconds, async () => {
    const path = `${backupsPath(PLURALS[kind], tenant)}/${name}`;
    const job = await kubectl.get<BackupJob | RestoreJob>(path).catch(ignoring("absent"));
    if (!job)
      throw new UserError(`the ${kind} ${name} was deleted while it ran, which does not undo what it has done so far`);
    const state = oneLine([job.status?.phase ?? "Pending", jobMessage(job)].filter(Boolean).join(": "));
    if (state !== printed) printProgress(`${kind} ${name}: ${state}`);
    printed = state;
    if (isFinished(job)) return job;
    return new NotYet(
      `the ${kind} ${name} has not ended after ${timeoutSeconds}s (${state}); it is still running, and \`kubectl get ${PLURALS[kind]} ${name} -n ${tenant}\` shows it`,
    );
  });
}

export interface BackupOrder {
  readonly object: ObjectName;
  readonly backupClass: string;
  readonly purpose: Purpose;
  readonly timeoutSeconds: number;
}

/** Takes a backup, and resolves to its name. */
export async function takeBackup(kubectl: Kubectl, tenant: string, order: BackupOrder): Promise<string> {
  const { object, backupClass, purpose, timeoutSeconds } = order;
  const started = { kind: "BackupJob", name: jobName(object.name, purpose), tenant } as const;
  await startJob(kubectl, started, { applicationRef: applicationRef(object), backupClassName: backupClass });
  const job = await waitForJob(kubectl, started, timeoutSeconds);
  if (job.status?.phase === "Succeeded") return job.status.backupRef?.name ?? started.name;
  throw new UserError(`the backup of ${object.kind}/${object.name} failed: ${oneLine(jobMessage(job))}`);
}
