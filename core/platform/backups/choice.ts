import { DAY_MS, timestampOf } from "../../basics/time";
import { UserError } from "../../basics/user-error";
import type { ObjectName } from "../health/parts";
import { type Backup, type BackupKind, DEFAULT_CLASS, goodBackups } from "./api";
import { DRIVERS } from "./drivers";
import { about, type Inventory } from "./inventory";

/** An object of a kind that has a driver. */
export interface BackedUp extends ObjectName {
  readonly kind: BackupKind;
}

/** The moment to restore, in milliseconds, or all that there is. */
export type RestorePoint = number | "latest";

/** The default class deletes the data of these kinds after 30 days, while their Backups stay Ready. */
const PRUNED: readonly BackupKind[] = ["MariaDB", "Postgres", "VMDisk", "VMInstance"];
const KEPT_DAYS = 30;

/** The earliest moment that a backup restores. A replay needs it to have ended, and its Backup's time is rounded down. */
export function usableFrom({ metadata, spec }: Backup): number {
  const isReplayed = spec.applicationRef.kind === "Postgres";
  return isReplayed ? Date.parse(metadata.creationTimestamp) + 1000 : Date.parse(spec.takenAt);
}

/**
 * The Backup that a RestoreJob must name to restore that point. Throws if the driver would restore a different point.
 */
export function chooseBackup(source: BackedUp, point: RestorePoint, inventory: Inventory, now: number): Backup {
  const key = `${source.kind}/${source.name}`;
  const { restores } = DRIVERS[source.kind];
  const good = goodBackups(about(source, inventory.backups));
  const [newest, oldest] = [good[0], good.at(-1)];
  if (!newest || !oldest) throw refusal(`${key} has no good backup; \`cdktf-devspace backups\` lists what there is`);
  if (point !== "latest" && point > now) {
    throw refusal(`--at ${timestampOf(point)} is in the future; it is now ${timestampOf(now - (now % 1000))}`);
  }

  const chosen = point === "latest" ? newest : good.find((backup) => usableFrom(backup) <= point);
  if (!chosen)
    throw refusal(`${key} has no backup from that early; --at can be ${timestampOf(usableFrom(oldest))} or later`);

  if (restores === "newest") {
    const running = about(source, inventory.backupJobs).find(({ status }) => status?.phase === "Running");
    const rule = `a restore of a ${source.kind} always takes its newest backup`;
    if (running)
      throw refusal(`${rule}, and the job ${running.metadata.name} is taking another; wait until it has ended`);
    if (chosen !== newest) {
      throw refusal(`${rule}, which is from ${newest.spec.takenAt}, after --at; pass --latest if you want that backup`);
    }
  }

  const needed = restores === "any-time" && point !== "latest" ? point : Date.parse(chosen.spec.takenAt);
  // An archive always keeps its newest base backup.
  const isKept = restores === "any-time" && chosen === newest;
  const isPruned = PRUNED.includes(source.kind) && chosen.spec.strategyRef.name.startsWith(DEFAULT_CLASS);
  if (isPruned && !isKept && now - needed > KEPT_DAYS * DAY_MS) {
    throw refusal(
      `the class ${DEFAULT_CLASS} keeps data for ${KEPT_DAYS} days, so the data of ${timestampOf(needed)} is gone although its Backup is Ready; choose a later time`,
    );
  }
  return chosen;
}

export function refusal(message: string): UserError {
  return new UserError(message, "backups.md#what-restore-refuses");
}
