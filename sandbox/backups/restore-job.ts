import { messageOf } from "../../core/basics/user-error";
import { childOf, type Fields, valueAt } from "../../core/basics/values";
import { conditionOf, type LiveObject } from "../../core/kubernetes/live-object";
import { type Backup, backupsPath, type JobStatus, type RestoreJob } from "../../core/platform/backups/api";
import { ARCHIVE_KEYS } from "../../core/platform/backups/archives";
import { API_VERSION } from "../../core/platform/devspace";
import type { ObjectName } from "../../core/platform/health/parts";
import { releaseOf } from "../../core/platform/releases";
import { readFaults } from "../cloud/faults";
import { applicationsPath, failed, findApplication, hasRunFor, type JobHome, running, succeeded } from "./jobs";
import { purgePostgres, recoverPostgres } from "./postgres";

const DEFAULT_TIMEOUT_SECONDS = 30 * 60;
const PURGED = "TargetPurged";
/** The sandbox's own condition. Its message stands in for the log of the recovery's pod. */
const STUCK = "RecoveryFailed";

interface Options {
  readonly recoveryTime?: string;
  readonly restoreTimeoutSeconds?: number;
}

/** Takes a RestoreJob one step further, and resolves to its new status, if it has one. Only a Postgres' data is restored. */
export async function advanceRestoreJob(home: JobHome, job: RestoreJob): Promise<JobStatus | undefined> {
  const { api, namespace, platform } = home;
  const backups = await api.list<Backup>(backupsPath("backups", namespace));
  const backup = backups.find(({ metadata }) => metadata.name === job.spec.backupRef.name);
  if (!backup) return failed(`there is no Backup "${job.spec.backupRef.name}"`);
  const source = backup.spec.applicationRef;
  const target = job.spec.targetApplicationRef ?? source;
  const isMachine = source.kind.startsWith("VM");
  if (target.kind !== source.kind) return failed(`the driver of ${source.kind} cannot restore a ${target.kind}`);
  if (isMachine && target.name !== source.name) return failed("a machine keeps its name within its namespace");
  const live = await findApplication(home, target);
  if (!live && !isMachine) return failed(`there is no ${target.kind} ${namespace}/${target.name} to restore into`);
  const { status } = job;
  if (status?.phase !== "Running") return running();

  const options = optionsOf(job);
  const isPostgres = target.kind === "Postgres";
  if (!status.conditions?.some(({ type }) => type === PURGED)) {
    // Before 1.5.4, the driver takes the result of an earlier restore for its own.
    const isRestored = valueAt(live?.spec, ["bootstrap", "enabled"]) === true;
    if (isPostgres && isRestored && releaseOf(platform) === "1.4") return succeeded(target);
    if (isPostgres) {
      const spec = recoveringSpec(live?.spec ?? {}, backup, options);
      await write(home, target, live, { spec });
      await purgePostgres(home, source, target, spec);
    }
    if (isMachine) await write(home, target, live, backup.status?.underlyingResources);
    return { conditions: [{ type: PURGED, status: "True" }] };
  }

  const faults = await readFaults(api, namespace, "RestoreJob", target.name);
  const stuck = status.conditions.find(({ type }) => type === STUCK);
  const isDue = hasRunFor(status, faults.slow ?? 0);
  if (isDue && faults.fail !== undefined) return failed(faults.fail);
  if (target.kind === "FoundationDB" && target.name === source.name) return failed("the target is not empty");
  if (isDue && !isPostgres) return succeeded(target);
  if (isDue && !stuck && live && conditionOf(live, "Ready")?.status === "True") {
    // The driver waits for a healthy cluster, so a recovery that has failed ends the job only at its timeout.
    const conditions = status.conditions;
    return recoverPostgres(home, live).then(
      () => succeeded(target),
      (error: unknown) => ({ conditions: [...conditions, { type: STUCK, status: "True", message: messageOf(error) }] }),
    );
  }
  const timeout = options.restoreTimeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
  if (!hasRunFor(status, timeout)) return undefined;
  return failed(`the target did not become healthy within ${timeout}s${stuck ? `: ${stuck.message ?? ""}` : ""}`);
}

/** A misspelt option is ignored, and one of the wrong type discards them all. */
function optionsOf({ spec: { options = {} } }: RestoreJob): Options {
  const { recoveryTime = "", restoreTimeoutSeconds = 0, walArchiveTimeoutSeconds = 0 } = options;
  const isReadable =
    typeof recoveryTime === "string" && [restoreTimeoutSeconds, walArchiveTimeoutSeconds].every(Number.isInteger);
  return isReadable ? options : {};
}

/** The driver's rewrite of the target. It leaves `backup.useSystemBucket` as it is. */
function recoveringSpec(spec: Fields, { spec: { driverMetadata = {} }, status }: Backup, options: Options): Fields {
  const serverName = driverMetadata[ARCHIVE_KEYS.serverName];
  return {
    ...spec,
    bootstrap: { enabled: true, oldName: serverName, serverName, recoveryTime: options.recoveryTime },
    backup: {
      ...(spec.backup as Fields | undefined),
      destinationPath: driverMetadata[ARCHIVE_KEYS.destinationPath],
      endpointURL: driverMetadata[ARCHIVE_KEYS.endpointURL],
      s3CredentialsSecret: { name: "cozy-backups-creds" },
      ...{ s3AccessKey: undefined, s3SecretKey: undefined, endpointCA: undefined },
    },
    databases: childOf(status?.underlyingResources, "databases"),
    users: childOf(status?.underlyingResources, "users"),
  };
}

async function write(
  { api, namespace }: JobHome,
  { kind, name }: ObjectName,
  live: LiveObject | undefined,
  content?: Fields,
): Promise<void> {
  const path = applicationsPath(namespace, kind);
  if (live) await api.send("PUT", `${path}/${name}`, { ...live, ...content });
  else await api.send("POST", path, { apiVersion: API_VERSION, kind, ...content });
}
