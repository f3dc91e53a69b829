import { valueAt } from "../../basics/values";
import type { LiveObject } from "../../kubernetes/live-object";
import { isSameObject } from "../health/parts";
import { isSet } from "../kinds/common/backup";
import { type Backup, restoreTarget } from "./api";
import { about, type Inventory } from "./inventory";

// Where a Postgres sends its write-ahead log. An archive is a folder, named after the server, under a destination path.

/** The keys in a Postgres Backup's `driverMetadata` that say where its archive is. */
export const ARCHIVE_KEYS = {
  serverName: "cnpg.io/server-name",
  destinationPath: "cnpg.io/destination-path",
  endpointURL: "cnpg.io/endpoint-url",
} as const;

/** Where the chart itself has a Postgres archive, if it does. */
export function findOwnDestination(spec: unknown): string | undefined {
  const path = valueAt(spec, ["backup", "destinationPath"]);
  return valueAt(spec, ["backup", "enabled"]) === true && typeof path === "string" && isSet(path) ? path : undefined;
}

/** Whether a backup has started the archive of this Postgres, since it was created or last restored. */
export function isArchiving({ kind, metadata }: LiveObject, { backups, restoreJobs }: Inventory): boolean {
  const object = { kind, name: metadata.name };
  const restores = restoreJobs.filter((job) => isSameObject(restoreTarget(job, backups), object));
  const starts = [metadata, ...restores.map((job) => job.metadata)].map(readCreationTime);
  return about(object, backups).some(
    ({ spec, status }) => status?.phase === "Ready" && starts.every((start) => Date.parse(spec.takenAt) > start),
  );
}

/** In milliseconds. 0 if the API gives none. */
export function readCreationTime(metadata: object): number {
  return Date.parse(String(valueAt(metadata, ["creationTimestamp"]))) || 0;
}

/**
 * Whether a restore would stop at "Expected empty archive", after the volumes are gone. With `backup.enabled` the
 * restored server archives under the Backup's path, in the folder `postgres-NAME`, which must be empty.
 */
export function meetsOwnArchive({ metadata: { name }, spec }: LiveObject, backup: Backup): boolean {
  if (valueAt(spec, ["backup", "enabled"]) !== true) return false;
  const { applicationRef, driverMetadata = {} } = backup.spec;
  if (driverMetadata[ARCHIVE_KEYS.serverName] === `postgres-${name}`) return true;
  const [own, saved] = [findOwnDestination(spec), driverMetadata[ARCHIVE_KEYS.destinationPath]];
  const bare = (path = ""): string => path.replace(/\/$/, "");
  return own !== undefined && (applicationRef.name === name || bare(own) === bare(saved));
}
