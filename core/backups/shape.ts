import { canonicalJson, type Fields, hasDeferred, isFields } from "../basics/values";
import { SHAPE_ANNOTATION } from "../contract/annotations";
import type { LiveObject } from "../kubernetes/live-object";
import { type Backup, type BackupJob, isBackupKind } from "../platform/backups/api";
import { readCreationTime } from "../platform/backups/archives";
import { DRIVERS } from "../platform/backups/drivers";
import { about } from "../platform/backups/inventory";
import { findKind } from "../platform/catalogue";
import type { Platform } from "../platform/releases";
import { effectiveSpec } from "../platform/spec";

// An object's shape is the part of its spec that a copy needs to hold its data, such as its version and its size. A Backup
// does not record that, so each BackupJob that we start does.

/** These are always named, since their defaults change between releases. */
const ALWAYS_NAMED = ["version", "size"];

/** The shape of an object with this spec. It holds no secret. */
export function readShape(kindName: string, spec: Fields, platform: Platform): Fields {
  const kind = findKind(kindName);
  if (!kind || !isBackupKind(kindName)) return {};
  const [actual, defaults] = [effectiveSpec(kind, spec, platform), effectiveSpec(kind, {}, platform)];
  const isTelling = (field: string): boolean =>
    ALWAYS_NAMED.includes(field) || canonicalJson(actual[field]) !== canonicalJson(defaults[field]);
  const fields = (DRIVERS[kindName].shape ?? []).filter((field) => !hasDeferred(actual[field]) && isTelling(field));
  return Object.fromEntries(fields.map((field) => [field, actual[field]]));
}

/** A shape, and when an object had it. The times are in milliseconds. */
interface Sighting {
  /** Tells the object from an earlier one of its name. */
  readonly created: number;
  readonly shape: Fields;
  readonly seen: number;
}

function sight({ kind, metadata, spec = {} }: LiveObject, platform: Platform): Omit<Sighting, "seen"> {
  return { created: readCreationTime(metadata), shape: readShape(kind, spec, platform) };
}

/** The annotations for a BackupJob of this object. */
export function markShape(live: LiveObject, platform: Platform): Record<string, string> {
  return { [SHAPE_ANNOTATION]: JSON.stringify(sight(live, platform)) };
}

function readMark({ metadata }: BackupJob): Sighting[] {
  try {
    const { created, shape } = JSON.parse(metadata.annotations?.[SHAPE_ANNOTATION] ?? "") as Fields;
    return isFields(shape) ? [{ created: Number(created), shape, seen: readCreationTime(metadata) }] : [];
  } catch {
    return [];
  }
}

export interface ShapeEvidence {
  readonly jobs: readonly BackupJob[];
  /** The object that now has the source's name. */
  readonly source?: LiveObject;
  readonly platform: Platform;
}

/**
 * The source's shape at `until`, with the version that the backup was taken from. A deploy backs an object up before it
 * upgrades or deletes it, so the first sighting after a moment is of the shape at that moment.
 */
export function findShape(
  backup: Backup,
  until: number,
  { jobs, source, platform }: ShapeEvidence,
): Fields | undefined {
  const ofJobs = about(backup.spec.applicationRef, jobs).flatMap((job) => {
    const marks = readMark(job);
    // A job is created a moment before its backup starts.
    const isOwn = job.metadata.name === backup.metadata.name;
    return isOwn ? marks.map((mark) => ({ ...mark, seen: Date.parse(backup.spec.takenAt) })) : marks;
  });
  const later = [...ofJobs, ...(source ? [{ ...sight(source, platform), seen: Infinity }] : [])]
    .filter(
      ({ created, seen }) => created <= readCreationTime(backup.metadata) && seen >= Date.parse(backup.spec.takenAt),
    )
    .sort((a, b) => a.seen - b.seen);
  const [first, atTheTime] = [later[0], later.find(({ seen }) => seen >= until) ?? later.at(-1)];
  if (!first || !atTheTime) return undefined;
  return "version" in first.shape ? { ...atTheTime.shape, version: first.shape.version } : atTheTime.shape;
}
