import { type Fields, valueAt } from "../../core/basics/values";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { DEFAULT_CLASS } from "../../core/platform/backups/api";
import { ARCHIVE_KEYS, findOwnDestination } from "../../core/platform/backups/archives";
import type { ObjectName } from "../../core/platform/health/parts";
import { postgres } from "../../core/platform/kinds/postgres";
import { effectiveSpec } from "../../core/platform/spec";
import type { Owner } from "../cloud/owner";
import { BACKUP_BUCKET } from "../services/postgres/archive";
import { PostgresService } from "../services/postgres/service";
import type { JobHome } from "./jobs";

// What the driver for Postgres does with real servers.

function ownerOf({ namespace }: JobHome, name: string): Owner {
  return { namespace, kind: postgres.kind, name, release: postgres.prefix + name };
}

function useServer(
  { services }: JobHome,
  owner: Owner,
  work: (service: PostgresService) => Promise<void>,
): Promise<void> {
  return services.use(owner, async (service) => {
    if (service instanceof PostgresService) await work(service);
  });
}

/** Whether the chart has been installed. Until then a job waits. */
export function hasCluster(home: JobHome, { name }: ObjectName): boolean {
  return home.services.has(ownerOf(home, name));
}

/** Takes a base backup, and resolves to the Backup's `driverMetadata`. */
export async function backUpPostgres(home: JobHome, live: LiveObject, backupClass: string): Promise<Fields> {
  const owner = ownerOf(home, live.metadata.name);
  const { namespace, name, release } = owner;
  const isArchiving = findOwnDestination(live.spec) !== undefined;
  // A class that names no server leaves the name that the chart uses, and so does a server that archives already.
  const serverName = backupClass === DEFAULT_CLASS && !isArchiving ? `${namespace}-${name}` : release;
  const destinationPath = `${BACKUP_BUCKET}${namespace}/${name}/`;
  await useServer(home, owner, (service) => service.backUp(destinationPath, serverName, isArchiving));
  return {
    [ARCHIVE_KEYS.serverName]: serverName,
    [ARCHIVE_KEYS.destinationPath]: destinationPath,
    [ARCHIVE_KEYS.endpointURL]: "https://s3.sandbox.invalid",
  };
}

/** Deletes the target's data. Its next start is a recovery with `spec`. */
export async function purgePostgres(
  home: JobHome,
  source: ObjectName,
  target: ObjectName,
  spec: Fields,
): Promise<void> {
  const { services, platform } = home;
  const archiver = ownerOf(home, source.name);
  if (services.isRunning(archiver)) await useServer(home, archiver, (service) => service.flush());
  await services.purge(ownerOf(home, target.name), effectiveSpec(postgres, spec, platform));
}

/** Rejects with the reason if the target does not come up. */
export async function recoverPostgres(home: JobHome, { metadata, spec }: LiveObject): Promise<void> {
  if (valueAt(spec, ["backup", "useSystemBucket"]) === true)
    throw new Error("the chart refuses backup.useSystemBucket beside bootstrap.enabled");
  await home.services.use(ownerOf(home, metadata.name), () => Promise.resolve());
}
