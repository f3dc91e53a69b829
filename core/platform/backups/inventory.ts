import { HOUR_MS, timestampOf } from "../../basics/time";
import { isSameObject, type ObjectName } from "../health/parts";
import { type Backup, type BackupClass, type BackupJob, covers, DEFAULT_CLASS, goodBackups } from "./api";
import type { Plan, RestoreJob } from "./api";
import { lastSlot, parseSchedule } from "./schedule";

/** All that the backup API has for a tenant. */
export interface Inventory {
  readonly plans: readonly Plan[];
  readonly backupJobs: readonly BackupJob[];
  readonly backups: readonly Backup[];
  readonly restoreJobs: readonly RestoreJob[];
  readonly classes: readonly BackupClass[];
}

/** The Plans, jobs or Backups that are about one object. */
export function about<T extends Plan | BackupJob | Backup>(object: ObjectName, items: readonly T[]): T[] {
  return items.filter(({ spec }) => isSameObject(spec.applicationRef, object));
}

/**
 * The class to back an object up with: its Plan's or last job's class, or else the default, or else the only class for
 * its kind.
 */
export function classFor(object: ObjectName, { plans, backupJobs, classes }: Inventory): string | undefined {
  const covering = classes.filter((one) => covers(one, object.kind)).map(({ metadata }) => metadata.name);
  const succeeded = about(object, backupJobs)
    .filter(({ status }) => status?.phase === "Succeeded")
    .sort((a, b) => b.metadata.creationTimestamp.localeCompare(a.metadata.creationTimestamp));
  const used = [...about(object, plans), ...succeeded].map(({ spec }) => spec.backupClassName);
  const only = covering.length === 1 ? covering : [];
  return [...used, DEFAULT_CLASS, ...only].find((name) => covering.includes(name));
}

/** How long a scheduled backup may take before it counts as missing. */
const GRACE_MS = HOUR_MS;

/** Why a Plan is overdue, if it is. A Plan has no status, so only its Backups show that it works. */
export function whyOverdue({ metadata, spec }: Plan, backups: readonly Backup[], now: number): string | undefined {
  const schedule = parseSchedule(spec.schedule.cron ?? "");
  if (typeof schedule === "string") return `its schedule ${schedule}`;
  const [newest] = goodBackups(
    about(spec.applicationRef, backups).filter((one) => one.spec.planRef?.name === metadata.name),
  );
  const missed = lastSlot(schedule, Date.parse(newest?.spec.takenAt ?? metadata.creationTimestamp) + 1, now - GRACE_MS);
  return missed === undefined ? undefined : `the backup that was due at ${timestampOf(missed)} is missing`;
}
