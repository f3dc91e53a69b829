import { ageOf, timestampOf } from "../basics/time";
import { type Fields, valueAt } from "../basics/values";
import { listOf, quote } from "../basics/wording";
import { type Contents, contentsOf, type Logins, restoredContents } from "../contract/restore-marks";
import type { LiveObject } from "../kubernetes/live-object";
import { type Backup, goodBackups } from "../platform/backups/api";
import { findOwnDestination, readCreationTime } from "../platform/backups/archives";
import { chooseBackup, refusal } from "../platform/backups/choice";
import { DRIVERS } from "../platform/backups/drivers";
import { about, classFor } from "../platform/backups/inventory";
import { isSameObject } from "../platform/health/parts";
import { planCopy } from "./copy";
import { planLogins } from "./passwords";
import { describeClickHouseCopy, refuseMisfit, refusePair, refuseTarget, suggestCopy } from "./restore-refusals";
import { keyOf, type RestoreEvidence, type RestoreRequest } from "./restore-request";
import { isBootstrapping } from "./restored";
import { findShape } from "./shape";

/** What a restore would do. Only `backup` has secrets. */
export interface RestorePlan {
  readonly backup: Backup;
  readonly comesBack: string;
  readonly destroys: string;
  /** The class with which to back up the target first, or why that is not done. */
  readonly safety: { readonly backupClass: string } | { readonly obstacle: string };
  readonly cautions: readonly string[];
  /** The uid of the target, if it exists. */
  readonly targetUid?: string;
  /** The spec of the target, if it has to be made first. */
  readonly copy?: Fields;
  /** For a Postgres, each database and user that can be in the restored data, and where their passwords are. */
  readonly restored?: { readonly contents: Contents; readonly logins: Logins };
}

/** Plans a restore, and throws if it is known to fail, to restore other data, or to lose data that has no backup. */
export function planRestore(request: RestoreRequest, evidence: RestoreEvidence): RestorePlan {
  const { source, target, point } = request;
  const { inventory, stack, target: live } = evidence;
  const { restores, recreates, overwrites } = DRIVERS[target.kind];
  refusePair(request);
  refuseTarget(request, evidence);
  const backup = chooseBackup(source, point, inventory, evidence.now);
  const until = restores !== "any-time" ? 0 : point === "latest" ? Infinity : point;
  const shape = findShape(backup, until, { jobs: inventory.backupJobs, source: evidence.source, ...stack });
  refuseMisfit(request, backup, shape, evidence);

  const contents = target.kind === "Postgres" ? findContents(request, backup, evidence) : undefined;
  const plan = {
    backup,
    comesBack: describeData(request, backup, evidence.now),
    destroys: live ? `${keyOf(target)} ${overwrites}` : `nothing; ${keyOf(target)} does not exist, and is made`,
    safety: planSafety(request, evidence),
    targetUid: live?.metadata.uid,
    copy: live || recreates ? undefined : planCopy(request, shape, evidence),
    restored: contents && { contents, logins: planLogins(backup, contents, evidence.source) },
  };
  return { ...plan, cautions: findCautions(request, plan, shape, evidence) };
}

/** Whether `restore` itself ends the restore of a Postgres: in a copy that it has made, where a user could not log in. */
export function endsRestore({ copy, restored }: Pick<RestorePlan, "copy" | "restored">): boolean {
  return copy !== undefined && restored !== undefined && restored.logins.lost.length > 0;
}

function describeData({ source, point }: RestoreRequest, { metadata, spec }: Backup, now: number): string {
  const backup = `the backup ${metadata.name} (${ageOf(spec.takenAt, now)} old)`;
  if (DRIVERS[source.kind].restores !== "any-time")
    return `${keyOf(source)} as it was at ${spec.takenAt}, from ${backup}`;
  return point === "latest"
    ? `${keyOf(source)} with every change that was archived after ${backup}, including any mistake`
    : `${keyOf(source)} as it was at ${timestampOf(point)}, replayed from ${backup}`;
}

/** A target that is not ready is backed up too: a failed Helm upgrade leaves the old pods running, with all their data. */
function planSafety({ source, target, skipBackup }: RestoreRequest, evidence: RestoreEvidence): RestorePlan["safety"] {
  const { inventory, target: live } = evidence;
  if (!live) return { obstacle: "it does not exist" };
  if (skipBackup) return { obstacle: "you passed --skip-backup" };
  if (target.kind === "FoundationDB") return { obstacle: "it must be empty, so it has nothing to keep" };
  if (target.kind === "Postgres" && isUnused(live)) return { obstacle: "it has no database and no user to lose" };

  const refuse = (reason: string, remedy: string): never => {
    throw refusal(
      `${keyOf(target)} cannot be backed up first, since ${reason}; ${remedy}. To overwrite it without a backup, add --skip-backup`,
    );
  };
  // ClickHouse's driver takes the newest archive whose name starts with that of the source.
  const sharesArchives =
    target.kind === "ClickHouse" ? `${target.name}-`.startsWith(`${source.name}-`) : isSameObject(source, target);
  if (DRIVERS[target.kind].restores === "newest" && sharesArchives) {
    const remedy = target.kind === "ClickHouse" ? describeClickHouseCopy(source, evidence) : suggestCopy(source);
    refuse("that backup would be the newest, and so the one that is restored", remedy);
  }
  const backupClass = classFor(target, inventory) ?? classFor(source, inventory);
  return { backupClass: backupClass ?? refuse("no BackupClass is known for it", "give it a BackupPlan") };
}

/** Backing up a Postgres with no database and no user would only fill the archive that the restore needs empty. */
function isUnused({ spec }: LiveObject): boolean {
  const { databases, users } = contentsOf(spec);
  return Object.keys({ ...databases, ...users }).length === 0 && !isBootstrapping(spec);
}

function findCautions(
  { source, target, point }: RestoreRequest,
  plan: Omit<RestorePlan, "cautions">,
  shape: Fields | undefined,
  evidence: RestoreEvidence,
): string[] {
  const { backup, restored } = plan;
  const { stack, inventory, target: live } = evidence;
  const isPostgres = target.kind === "Postgres";
  const isFirst = !about(source, inventory.backups).some(
    (other) => other !== backup && other.status?.phase === "Ready" && other.spec.takenAt <= backup.spec.takenAt,
  );
  const lost = listOf((restored?.logins.lost ?? []).map(quote), "and");
  const cautions: [applies: boolean, text: string][] = [
    [
      readCreationTime(backup.metadata) < readCreationTime(evidence.source?.metadata ?? {}),
      `the backup is of an earlier ${keyOf(source)}, which was deleted since`,
    ],
    [
      !shape && DRIVERS[source.kind].shape !== undefined,
      "nothing records the version and size that the source had, and the restore fails if the target's do not fit",
    ],
    [
      isPostgres && isFirst && findOwnDestination(evidence.source?.spec) === undefined,
      "this is the first backup of that Postgres, which can lack WAL that it needs",
    ],
    [isPostgres && point !== "latest", "the restore fails unless a transaction was archived after that time"],
    [
      isPostgres && valueAt(live?.spec, ["backup", "enabled"]) === true,
      "the target has backup.enabled, so it goes on to archive under the source's path",
    ],
    [
      isPostgres && isBootstrapping(live?.spec) && stack.platform === "1.5",
      "the target has been restored before, and before 1.5.4 a second restore reports success and does nothing",
    ],
    [
      lost !== "",
      endsRestore(plan)
        ? `the source no longer has the password of ${lost}, so the copy gets new passwords; that drops from the copy any database that no backup lists`
        : `the source no longer has the password of ${lost}, who cannot log in until you end the restore`,
    ],
    [
      target.kind === "VMDisk" && live !== undefined,
      "the driver does not remove a disk that exists, which is then likely to keep its present data",
    ],
  ];
  return cautions.filter(([applies]) => applies).map(([, text]) => text);
}

/** The databases and users that a restore can bring back. The replay continues past the backup, and can create more. */
function findContents({ source, point }: RestoreRequest, backup: Backup, evidence: RestoreEvidence): Contents {
  const good = goodBackups(about(source, evidence.inventory.backups));
  const next = point === "latest" ? undefined : good[good.indexOf(backup) - 1];
  // The source may hold more than its spec lists. So may the target, which keeps its data if the job never starts.
  const unended = [evidence.source, evidence.target].map(
    (live) => live && isBootstrapping(live.spec) && restoredContents(live),
  );
  const later = next ? next.status?.underlyingResources : evidence.source?.spec;
  return contentsOf(...unended, later, backup.status?.underlyingResources);
}
