import { type Fields, valueAt } from "../../core/basics/values";
import type { LiveObject } from "../../core/kubernetes/live-object";
import {
  type BackupClass,
  type BackupJob,
  BACKUPS_API_VERSION,
  backupsPath,
  type JobStatus,
} from "../../core/platform/backups/api";
import { readFaults } from "../cloud/faults";
import { failed, findApplication, hasRunFor, type JobHome, running, succeeded } from "./jobs";

/** The keys in a Postgres Backup's `driverMetadata` that say where its archive is. */
export const ARCHIVE = {
  serverName: "cnpg.io/server-name",
  destinationPath: "cnpg.io/destination-path",
  endpointURL: "cnpg.io/endpoint-url",
} as const;

/** Takes a BackupJob one step further, and resolves to its new status, if it has one. No data is copied. */
export async function advanceBackupJob(home: JobHome, job: BackupJob): Promise<JobStatus | undefined> {
  const { api, namespace } = home;
  const { applicationRef: object, backupClassName } = job.spec;
  const backupClass = await api.find<BackupClass>(`${backupsPath("backupclasses")}/${backupClassName}`);
  if (!backupClass) {
    const message = `there is no BackupClass "${backupClassName}" yet`;
    return { conditions: [{ type: "Ready", status: "False", reason: "BackupClassNotFound", message }] };
  }
  const strategy = backupClass.spec.strategies.find(({ application }) => application.kind === object.kind);
  if (!strategy) return failed(`the BackupClass "${backupClassName}" has no strategy for ${object.kind}`);
  // The driver for machines crashes on such a job, each time that it tries.
  if (object.kind.startsWith("VM") && object.apiGroup === undefined) return undefined;

  const application = await findApplication(home, object);
  if (!application) return failed(`there is no ${object.kind} ${namespace}/${object.name}`);
  if (job.status?.phase !== "Running") return running();
  if (object.kind === "ClickHouse" && valueAt(application.spec, ["backup", "enabled"]) !== true) {
    return failed("the backup agent of the ClickHouse does not answer");
  }
  const faults = await readFaults(api, namespace, "BackupJob", object.name);
  if (!hasRunFor(job.status, faults.slow ?? 0)) return undefined;
  if (faults.fail !== undefined) return failed(faults.fail);

  const { name } = job.metadata;
  const path = backupsPath("backups", namespace);
  // As on the platform, an existing Backup of this name counts as the job's own, however old it is.
  if (!(await api.find(`${path}/${name}`))) {
    const { driverMetadata, underlyingResources } = savedOf(application, namespace);
    const spec = {
      applicationRef: object,
      strategyRef: strategy.strategyRef,
      planRef: job.spec.planRef,
      driverMetadata,
    };
    await api.send("POST", path, {
      ...{ apiVersion: BACKUPS_API_VERSION, kind: "Backup", metadata: { name } },
      spec: { ...spec, takenAt: job.status.startedAt },
      status: { phase: "Ready", artifact: { uri: `sandbox://${name}` }, underlyingResources },
    });
  }
  return { ...succeeded(object), backupRef: { name } };
}

/** A Postgres' Backup has its users with their passwords. A machine's stands in for what Velero stores. */
function savedOf(
  { kind, metadata: { name, labels, annotations }, spec }: LiveObject,
  namespace: string,
): Record<string, Fields | undefined> {
  if (kind.startsWith("VM")) return { underlyingResources: { metadata: { name, labels, annotations }, spec } };
  if (kind !== "Postgres") return {};
  return {
    driverMetadata: {
      [ARCHIVE.serverName]: `${namespace}-${name}`,
      [ARCHIVE.destinationPath]: `s3://cozy-backups/${namespace}/${name}/`,
      [ARCHIVE.endpointURL]: "https://s3.sandbox.invalid",
    },
    underlyingResources: { databases: spec?.databases, users: spec?.users },
  };
}
