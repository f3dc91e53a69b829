import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE_MS } from "../../core/basics/time";
import {
  applicationRef,
  type BackupJob,
  BACKUPS_API_VERSION,
  backupsPath,
  isFinished,
} from "../../core/platform/backups/api";
import type { JobStatus, Plan, RestoreJob } from "../../core/platform/backups/api";
import { lastSlot, parseSchedule, SLOT_WINDOW_MS } from "../../core/platform/backups/schedule";
import { advanceBackupJob } from "./backup-job";
import type { JobHome } from "./jobs";
import { advanceRestoreJob } from "./restore-job";

/** Resolves to the milliseconds until the next step, or to nothing when the object needs none. */
type Step = (home: JobHome, path: string, name: string) => Promise<number | undefined>;

const AFTER_CHANGE_MS = 50;
const WAITING_MS = 500;
const PLAN_PERIOD_MS = 5000;

/** Stands in for the platform's controllers of Plans, BackupJobs and RestoreJobs. */
export function startBackupControllers(cloud: Omit<JobHome, "namespace">): void {
  const { api } = cloud;
  const steps = {
    plans: stepPlan,
    backupjobs: async (home, path) => stepJob(home, path, await api.find<BackupJob>(path), advanceBackupJob),
    restorejobs: async (home, path) => stepJob(home, path, await api.find<RestoreJob>(path), advanceRestoreJob),
  } satisfies Record<string, Step>;
  for (const plural of ["plans", "backupjobs", "restorejobs"] as const) {
    const followed = new Set<string>();
    void api.watch(backupsPath(plural), ({ metadata: { namespace, name } }) => {
      const path = `${backupsPath(plural, namespace)}/${name}`;
      if (followed.has(path)) return;
      followed.add(path);
      void follow(() => steps[plural]({ ...cloud, namespace }, path, name)).then(() => followed.delete(path));
    });
  }
}

async function follow(step: () => Promise<number | undefined>): Promise<void> {
  for (;;) {
    // Mostly a conflict with a newer version of an object. Like a real controller, try again for ever.
    const pause = await step().catch(() => WAITING_MS);
    if (pause === undefined) return;
    await sleep(pause);
  }
}

async function stepJob<Job extends BackupJob | RestoreJob>(
  home: JobHome,
  path: string,
  job: Job | undefined,
  advance: (home: JobHome, job: Job) => Promise<JobStatus | undefined>,
): Promise<number | undefined> {
  if (!job || isFinished(job)) return undefined;
  const status = await advance(home, job);
  if (status) await home.api.merge(`${path}/status`, { status });
  return status?.phase === undefined ? WAITING_MS : AFTER_CHANGE_MS;
}

/** A Plan that cannot run shows no sign of that. The controller knows no time zone but UTC. */
async function stepPlan({ api, namespace }: JobHome, path: string, name: string): Promise<number | undefined> {
  const jobsPath = backupsPath("backupjobs", namespace);
  const [plan, all] = await Promise.all([api.find<Plan>(path), api.list<BackupJob>(jobsPath)]);
  const jobs = all.filter(({ spec }) => spec.planRef?.name === name).map(({ metadata }) => metadata);
  if (!plan) {
    // The sandbox has no garbage collector to do this.
    await Promise.all(jobs.map((job) => api.remove(`${jobsPath}/${job.name}`)));
    return undefined;
  }
  const [schedule, now] = [parseSchedule(plan.spec.schedule.cron ?? ""), Date.now()];
  const isPausing = jobs.some(({ creationTimestamp }) => now - Date.parse(creationTimestamp) < SLOT_WINDOW_MS);
  const canRun = typeof schedule !== "string" && schedule.zone === "UTC" && !isPausing;
  const slot = canRun ? lastSlot(schedule, now - SLOT_WINDOW_MS, now) : undefined;
  if (slot !== undefined) {
    const spec = {
      applicationRef: applicationRef(plan.spec.applicationRef),
      backupClassName: plan.spec.backupClassName,
    };
    const metadata = { name: `${name}-${slot / MINUTE_MS}` };
    await api.send("POST", jobsPath, {
      apiVersion: BACKUPS_API_VERSION,
      kind: "BackupJob",
      metadata,
      spec: { ...spec, planRef: { name } },
    });
  }
  return PLAN_PERIOD_MS;
}
