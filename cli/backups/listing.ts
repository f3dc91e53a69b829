import { formatMemory } from "../../core/basics/quantity";
import { ageOf } from "../../core/basics/time";
import { objectKey } from "../../core/contract/keys";
import { type Backup, type BackupJob, isWarmUp, jobMessage } from "../../core/platform/backups/api";
import { about, type Inventory, whyOverdue } from "../../core/platform/backups/inventory";
import { oneLine, table } from "../../client/process/terminal";

// `backups --format json` prints a listing as it is, so it is a public format. Each field is picked by name, since a
// Backup's status also has the passwords of the spec that it saved.

export interface ListedBackup {
  readonly name: string;
  readonly time: string;
  /** Most drivers report no size. */
  readonly sizeBytes: number | null;
  /** The Backup's phase, or the job's phase if it has made no Backup. */
  readonly result: string;
  readonly plan: string | null;
  readonly message: string;
}

export interface ListedPlan {
  readonly name: string;
  readonly schedule: string;
  readonly backupClass: string;
  /** Why it is overdue. */
  readonly overdue: string | null;
}

export interface ObjectBackups {
  readonly object: string;
  readonly plans: readonly ListedPlan[];
  /** Newest first. */
  readonly backups: readonly ListedBackup[];
}

/** Nothing prunes Backups, so a nightly plan has hundreds. */
const MOST_ROWS = 10;

/** Each object that has a Plan, a Backup or a job, whether or not it still exists. */
export function listingOf({ plans, backups, backupJobs }: Inventory, now: number): ObjectBackups[] {
  const references = [...plans, ...backups, ...backupJobs].map(({ spec }) => spec.applicationRef);
  const objects = new Map(references.map((object) => [objectKey(object.kind, object.name), object]));
  const made = new Set(backups.map(({ metadata }) => metadata.name));
  // Skip succeeded jobs: if such a job has no Backup, its Backup was deleted.
  const fruitless = backupJobs.filter(
    ({ metadata, status }) => status?.phase !== "Succeeded" && !made.has(metadata.name),
  );
  return [...objects]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, object]) => ({
      object: key,
      plans: about(object, plans).map((plan) => ({
        name: plan.metadata.name,
        schedule: plan.spec.schedule.cron ?? "",
        backupClass: plan.spec.backupClassName,
        overdue: whyOverdue(plan, backups, now) ?? null,
      })),
      backups: [...about(object, backups).map(ofBackup), ...about(object, fruitless).map(ofJob)].sort(
        (a, b) => Date.parse(b.time) - Date.parse(a.time),
      ),
    }));
}

function ofBackup(backup: Backup): ListedBackup {
  const { metadata, spec, status } = backup;
  const [sizeBytes, result] = [status?.artifact?.sizeBytes ?? null, status?.phase ?? "Pending"];
  const message = isWarmUp(backup) ? "only starts the archive" : "";
  return { name: metadata.name, time: spec.takenAt, sizeBytes, result, plan: spec.planRef?.name ?? null, message };
}

function ofJob(job: BackupJob): ListedBackup {
  const { name, creationTimestamp: time } = job.metadata;
  const result = job.status?.phase ?? "Pending";
  return { name, time, sizeBytes: null, result, plan: job.spec.planRef?.name ?? null, message: jobMessage(job) };
}

export function renderListing(listing: readonly ObjectBackups[], now: number): string {
  return listing
    .map((entry) => [oneLine(entry.object), ...linesOf(entry, now).map((line) => `  ${line}`)].join("\n"))
    .join("\n\n");
}

function linesOf({ plans, backups }: ObjectBackups, now: number): string[] {
  const ofPlans = plans.map(({ name, schedule, backupClass, overdue }) =>
    oneLine(`Plan/${name} (${schedule}, class ${backupClass})${overdue === null ? "" : ` is OVERDUE: ${overdue}`}`),
  );
  if (backups.length === 0) return [...ofPlans, "No backup yet. Take the first with `cdktf-devspace backup`."];
  // Always show the newest good backup, however many have failed since.
  const newestGood = backups.find(({ result, message }) => result === "Ready" && message === "");
  const shown = backups.filter((backup, index) => index < MOST_ROWS || backup === newestGood);
  const rows = shown.map(({ name, time, sizeBytes, result, message }) => [
    ...[name, time, ageOf(time, now), sizeBytes === null ? "-" : formatMemory(sizeBytes)],
    message === "" ? result : `${result}: ${message}`,
  ]);
  const rest = backups.length - shown.length;
  return [
    ...ofPlans,
    ...table([["BACKUP", "TAKEN", "AGE", "SIZE", "RESULT"], ...rows]).split("\n"),
    ...(rest > 0 ? [`… and ${rest} more, back to ${backups.at(-1)?.time ?? ""}; --format json lists all`] : []),
  ];
}
