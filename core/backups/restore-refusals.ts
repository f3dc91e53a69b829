import { parseQuantity } from "../basics/quantity";
import { type Fields, valueAt } from "../basics/values";
import { quote } from "../basics/wording";
import { describeOwner, isFromEarlierRelease, isSameOwner, ownerOf } from "../contract/owner";
import type { LiveObject } from "../kubernetes/live-object";
import { type Backup, isFinished, restoreTarget } from "../platform/backups/api";
import { meetsOwnArchive } from "../platform/backups/archives";
import { type BackedUp, refusal } from "../platform/backups/choice";
import { DRIVERS } from "../platform/backups/drivers";
import { isSameObject } from "../platform/health/parts";
import { releaseOf } from "../platform/releases";
import { keyOf, type RestoreEvidence, type RestoreRequest } from "./restore-request";
import { readShape } from "./shape";

// The restores that are known to fail, or to restore other data. The platform checks none of this.

/** The remedy that overwrites nothing. */
export function suggestCopy({ kind }: BackedUp): string {
  return `restore into a new copy, with --into ${kind}/rescue --create`;
}

export function refusePair({ source, target }: RestoreRequest): void {
  const isInPlace = isSameObject(source, target);
  if (source.kind !== target.kind) {
    throw refusal(`${keyOf(source)} can be restored only into a ${source.kind}, not into ${keyOf(target)}`);
  }
  if (DRIVERS[source.kind].recreates && !isInPlace) {
    throw refusal(`a ${source.kind} can be restored only under its own name; pass --into ${keyOf(source)}`);
  }
  if (source.kind === "FoundationDB" && isInPlace) {
    throw refusal(`a FoundationDB can be restored only into an empty FoundationDB; ${suggestCopy(source)}`);
  }
}

export function refuseTarget(request: RestoreRequest, evidence: RestoreEvidence): void {
  const { target, create } = request;
  const { stack, inventory, target: live } = evidence;
  const key = keyOf(target);
  const running = inventory.restoreJobs.find(
    (job) => !isFinished(job) && isSameObject(restoreTarget(job, inventory.backups), target),
  );
  if (running) throw refusal(`${key} is being restored by the job ${running.metadata.name}; wait until that has ended`);
  if (!live) {
    refuseAbsent(request, evidence);
    return;
  }
  if (create) throw refusal(`${key} exists already; choose another name, or leave out --create to overwrite it`);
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
  if (target.kind === "ClickHouse") refuseClickHouse(request, live, evidence);
}

function refuseAbsent({ source, target, create }: RestoreRequest, evidence: RestoreEvidence): void {
  const { recreates, shape } = DRIVERS[target.kind];
  if (recreates || (create && shape)) return;
  const remedy = shape ? "add --create to make it" : describeClickHouseCopy(source, evidence);
  throw refusal(`${keyOf(target)} does not exist in ${evidence.stack.tenant}; ${remedy}`);
}

function refuseClickHouse({ source, target }: RestoreRequest, live: LiveObject, evidence: RestoreEvidence): void {
  const key = keyOf(target);
  if (valueAt(live.spec, ["backup", "enabled"]) !== true)
    throw refusal(`${key} runs no backup agent; deploy it with backup.enabled first`);
  if (findArchiveFolder(target, live) === findArchiveFolder(source, evidence.source)) return;
  throw refusal(
    `${key} would read its own archives, not those of ${keyOf(source)}; ${describeClickHouseCopy(source, evidence)}`,
  );
}

/** `--create` does not make one, since it would have to copy the keys of the source's bucket. */
export function describeClickHouseCopy(source: BackedUp, evidence: RestoreEvidence): string {
  const folder = JSON.stringify(findArchiveFolder(source, evidence.source));
  return `deploy a ClickHouse to restore into, with the source's bucket and backup.s3PathOverride: ${folder}, which useSystemBucket rules out`;
}

function findArchiveFolder({ name }: BackedUp, live: LiveObject | undefined): string {
  const override = valueAt(live?.spec, ["backup", "s3PathOverride"]);
  return typeof override === "string" && override !== "" ? override : `clickhouse-${name}`;
}

/** Refuses a target that would not come back with this backup's data. `saved` is the source's shape, if that is known. */
export function refuseMisfit(
  { source, target }: RestoreRequest,
  backup: Backup,
  saved: Fields | undefined,
  { target: live, stack: { platform } }: RestoreEvidence,
): void {
  if (!live) return;
  const refuse = (problem: string, remedy?: string): never => {
    throw refusal(`${keyOf(target)} ${problem}; ${suggestCopy(source)}${remedy ? `, or ${remedy}` : ""}`);
  };
  const { version, size } = readShape(target.kind, live.spec ?? {}, platform);
  const isOn = (...path: string[]): boolean => valueAt(live.spec, path) === true;
  const lost = "so it would lose its volumes and not come back";

  if (target.kind === "Postgres") {
    if (isOn("backup", "useSystemBucket"))
      refuse(`has backup.useSystemBucket, ${lost}`, "first deploy it without useSystemBucket");
    if (meetsOwnArchive(live, backup))
      refuse(`has backup.enabled and an archive of its own, ${lost}`, "first deploy it without backup.enabled");
    if (isOn("bootstrap", "enabled") && releaseOf(platform) === "1.4") {
      const problem = "has been restored before, and on 1.4 a second restore reports success and does nothing";
      refuse(problem, "first deploy it with bootstrap: { enabled: false }");
    }
    if (saved && saved.version !== version)
      refuse(`has the version ${quote(version)} and the backup ${quote(saved.version)}, ${lost}`);
  }
  if ((parseQuantity(size) ?? Infinity) < (parseQuantity(saved?.size) ?? 0)) {
    const problem = `has the size ${quote(size)} and the source had ${quote(saved?.size)}, so the data may not fit`;
    refuse(problem, "first deploy it with that size");
  }
}
