import { ageOf, timestampOf } from "../basics/time";
import { type Fields, valueAt } from "../basics/values";
import { objectKey } from "../contract/keys";
import { describeOwner, isFromEarlierRelease, isSameOwner, ownerOf } from "../contract/owner";
import { type Contents, contentsOf } from "../contract/restore-marks";
import type { StackDescription } from "../contract/stack-description";
import { conditionOf, type LiveObject } from "../kubernetes/live-object";
import { type Backup, goodBackups, isFinished, restoreTarget } from "../platform/backups/api";
import { type BackedUp, chooseBackup, refusal, type RestorePoint } from "../platform/backups/choice";
import { DRIVERS } from "../platform/backups/drivers";
import { about, classFor, type Inventory } from "../platform/backups/inventory";
import { isSameObject } from "../platform/health/parts";
import { releaseOf } from "../platform/releases";

export interface RestoreRequest {
  readonly source: BackedUp;
  readonly target: BackedUp;
  readonly point: RestorePoint;
}

export interface RestoreEvidence {
  readonly stack: Pick<StackDescription, "tenant" | "platform" | "ownership" | "objects">;
  readonly inventory: Inventory;
  /** Each is left out if the object does not exist. */
  readonly source?: LiveObject;
  readonly target?: LiveObject;
  readonly now: number;
}

/** What a restore would do. Only `backup` has secrets. */
export interface RestorePlan {
  readonly backup: Backup;
  readonly comesBack: string;
  readonly destroys: string;
  /** The class with which to back up the target first, or why that cannot be done. */
  readonly safety: { readonly backupClass: string } | { readonly obstacle: string };
  readonly cautions: readonly string[];
  /** For a Postgres, each database and user that can be in the restored data. */
  readonly contents?: Contents;
}

/** Plans a restore, and throws if it is known to fail or to restore other data. The platform checks none of this. */
export function planRestore(request: RestoreRequest, evidence: RestoreEvidence): RestorePlan {
  const { source, target, point } = request;
  refusePair(request);
  refuseTarget(request, evidence);
  const backup = chooseBackup(source, point, evidence.inventory, evidence.now);
  const effect = evidence.target ? DRIVERS[target.kind].overwrites : "does not exist, and is made again";
  return {
    backup,
    comesBack: whatComesBack(request, backup, evidence.now),
    destroys: `${keyOf(target)} ${effect}`,
    safety: safetyOf(request, evidence),
    cautions: cautionsOf(request, backup, evidence),
    contents: target.kind === "Postgres" ? possibleContents(request, backup, evidence) : undefined,
  };
}

/** A RestoreJob's options. The driver drops them all if one has the wrong type, and would then replay everything. */
export function restoreOptions({ target, point }: RestoreRequest, timeoutSeconds: number): Fields {
  const { restores, takesTimeout } = DRIVERS[target.kind];
  return {
    ...(restores === "any-time" && point !== "latest" ? { recoveryTime: timestampOf(point) } : {}),
    ...(takesTimeout ? { restoreTimeoutSeconds: timeoutSeconds } : {}),
  };
}

function keyOf({ kind, name }: BackedUp): string {
  return objectKey(kind, name);
}

function refusePair({ source, target }: RestoreRequest): void {
  const isInPlace = isSameObject(source, target);
  if (source.kind !== target.kind) {
    throw refusal(`${keyOf(source)} can be restored only into a ${source.kind}, not into ${keyOf(target)}`);
  }
  if (DRIVERS[source.kind].recreates && !isInPlace) {
    throw refusal(`a ${source.kind} can be restored only under its own name; pass --into ${keyOf(source)}`);
  }
  if (source.kind === "FoundationDB" && isInPlace) {
    throw refusal(
      "a FoundationDB can be restored only into an empty FoundationDB; deploy a new FoundationDB, and name it in --into",
    );
  }
}

function refuseTarget(
  { source, target }: RestoreRequest,
  { stack, inventory, target: live, source: liveSource }: RestoreEvidence,
): void {
  const key = keyOf(target);
  const running = inventory.restoreJobs.find(
    (job) => !isFinished(job) && isSameObject(restoreTarget(job, inventory.backups), target),
  );
  if (running) throw refusal(`${key} is being restored by the job ${running.metadata.name}; wait until that has ended`);
  if (!live) {
    if (DRIVERS[target.kind].recreates) return;
    throw refusal(`${key} does not exist in ${stack.tenant}; declare it in the stack and deploy, then restore into it`);
  }
  if (live.metadata.deletionTimestamp) throw refusal(`${key} is being deleted; choose another target`);

  const owner = ownerOf(live);
  if (owner && !isSameOwner(owner, stack.ownership.owner)) {
    throw refusal(
      `${key} belongs to ${describeOwner(owner)}; restore from that stack, or into an object of this stack`,
    );
  }
  if (isFromEarlierRelease(live) && !stack.objects.some((object) => object.key === key)) {
    throw refusal(`${key} belongs to another stack; restore from that stack, or into an object of this stack`);
  }

  const isOn = (...path: string[]): boolean => valueAt(live.spec, path) === true;
  if (target.kind === "Postgres" && isOn("backup", "useSystemBucket")) {
    throw refusal(
      `${key} has backup.useSystemBucket, so it would lose its volumes and not come back; first deploy it without useSystemBucket`,
    );
  }
  if (target.kind === "Postgres" && isOn("bootstrap", "enabled") && releaseOf(stack.platform) === "1.4") {
    throw refusal(
      `${key} has been restored before, and on 1.4 a second restore reports success and does nothing; first deploy it with bootstrap: { enabled: false }, or restore into a new Postgres`,
    );
  }
  if (target.kind !== "ClickHouse") return;
  if (!isOn("backup", "enabled")) throw refusal(`${key} runs no backup agent; deploy it with backup.enabled first`);
  const folder = archiveFolder(source, liveSource);
  if (archiveFolder(target, live) !== folder) {
    throw refusal(
      `${key} would read its own archives, not those of ${keyOf(source)}; deploy it with that bucket's settings and backup.s3PathOverride: ${JSON.stringify(folder)}, which useSystemBucket rules out`,
    );
  }
}

function archiveFolder({ name }: BackedUp, live: LiveObject | undefined): string {
  const override = valueAt(live?.spec, ["backup", "s3PathOverride"]);
  return typeof override === "string" && override !== "" ? override : `clickhouse-${name}`;
}

function whatComesBack({ source, point }: RestoreRequest, { metadata, spec }: Backup, now: number): string {
  const backup = `the backup ${metadata.name} (${ageOf(spec.takenAt, now)} old)`;
  if (DRIVERS[source.kind].restores !== "any-time")
    return `${keyOf(source)} as it was at ${spec.takenAt}, from ${backup}`;
  return point === "latest"
    ? `${keyOf(source)} with every change that was archived after ${backup}, including any mistake`
    : `${keyOf(source)} as it was at ${timestampOf(point)}, replayed from ${backup}`;
}

function safetyOf(
  { source, target }: RestoreRequest,
  { inventory, target: live }: RestoreEvidence,
): RestorePlan["safety"] {
  if (!live) return { obstacle: "it does not exist" };
  if (target.kind === "FoundationDB") return { obstacle: "it must be empty, so it has nothing to keep" };
  // A ClickHouse that can be restored into shares its source's folder.
  if (target.kind === "ClickHouse" || (target.kind === "MariaDB" && isSameObject(source, target))) {
    return { obstacle: "that backup would be the newest, and so the one that is restored" };
  }
  if (target.kind === "Postgres" && isUnused(live)) return { obstacle: "it has no database and no user to lose" };
  if (conditionOf(live, "Ready")?.status === "False") return { obstacle: "it has failed, and does not run" };
  const backupClass = classFor(target, inventory) ?? classFor(source, inventory);
  return backupClass === undefined ? { obstacle: `no BackupClass is known for it` } : { backupClass };
}

/**
 * Whether a Postgres has no database and no user. Backing it up would only fill the archive that the restore needs
 * empty.
 */
function isUnused({ spec }: LiveObject): boolean {
  const { databases, users } = contentsOf(spec);
  return Object.keys({ ...databases, ...users }).length === 0 && valueAt(spec, ["bootstrap", "enabled"]) !== true;
}

function cautionsOf({ source, target, point }: RestoreRequest, backup: Backup, evidence: RestoreEvidence): string[] {
  const { stack, inventory } = evidence;
  const isPostgres = target.kind === "Postgres";
  const isOn = (...path: string[]): boolean => valueAt(evidence.target?.spec, path) === true;
  const created = Date.parse(String(valueAt(evidence.source, ["metadata", "creationTimestamp"])));
  const cautions: [applies: boolean, text: string][] = [
    [
      Date.parse(backup.metadata.creationTimestamp) < created,
      `the backup is of an earlier ${keyOf(source)}, which was deleted since`,
    ],
    [
      isPostgres && goodBackups(about(source, inventory.backups)).at(-1) === backup,
      "this is the first backup of that Postgres, which can lack WAL that it needs",
    ],
    [isPostgres && point !== "latest", "the restore fails unless a transaction was archived after that time"],
    [
      isPostgres && isOn("backup", "enabled"),
      "the target has backup.enabled, so it goes on to archive under the source's path, and does not start if it finds an archive of its own there",
    ],
    [
      isPostgres && isOn("bootstrap", "enabled") && stack.platform === "1.5",
      "the target has been restored before, and before 1.5.4 a second restore reports success and does nothing",
    ],
    [
      target.kind === "VMDisk" && evidence.target !== undefined,
      "the driver does not remove a disk that exists, which is then likely to keep its present data",
    ],
  ];
  return cautions.filter(([applies]) => applies).map(([, text]) => text);
}

/** The databases and users that a restore can bring back. The replay continues past the backup, and can create more. */
function possibleContents({ source, point }: RestoreRequest, backup: Backup, evidence: RestoreEvidence): Contents {
  const good = goodBackups(about(source, evidence.inventory.backups));
  const next = point === "latest" ? undefined : good[good.indexOf(backup) - 1];
  return contentsOf(
    next ? next.status?.underlyingResources : evidence.source?.spec,
    backup.status?.underlyingResources,
  );
}
