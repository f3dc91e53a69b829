import { messageOf } from "../../core/basics/user-error";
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
import { backUpPostgres, hasCluster } from "./postgres";

/** Takes a BackupJob one step further, and resolves to its new status, if it has one. Only a Postgres' data is copied. */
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
  const isPostgres = object.kind === "Postgres";
  if (isPostgres && !hasCluster(home, object)) return undefined;
  if (job.status?.phase !== "Running") return running();
  if (object.kind === "ClickHouse" && valueAt(application.spec, ["backup", "enabled"]) !== true) {
    return failed("the backup agent of the ClickHouse does not answer");
  }
  const faults = await readFaults(api, namespace, "BackupJob", object.name);
  if (!hasRunFor(job.status, faults.slow ?? 0)) return undefined;
  if (faults.fail !== undefined) return failed(faults.fail);

  let driverMetadata: Fields | undefined;
  try {
    if (isPostgres) driverMetadata = await backUpPostgres(home, application, backupClassName);
  } catch (error) {
    return failed(messageOf(error));
  }

  const { name } = job.metadata;
  const path = backupsPath("backups", namespace);
  // As on the platform, an existing Backup of this name counts as the job's own, however old it is.
  if (!(await api.find(`${path}/${name}`))) {
    const spec = {
      applicationRef: object,
      strategyRef: strategy.strategyRef,
      planRef: job.spec.planRef,
      driverMetadata,
    };
    await api.send("POST", path, {
      ...{ apiVersion: BACKUPS_API_VERSION, kind: "Backup", metadata: { name } },
      spec: { ...spec, takenAt: job.status.startedAt },
      status: { phase: "Ready", artifact: { uri: `sandbox://${name}` }, underlyingResources: savedOf(application) },
    });
  }
  return { ...succeeded(object), backupRef: { name } };
}

/** A Postgres' Backup has its users with their passwords. A machine's stands in for what Velero stores. */
function savedOf({ kind, metadata: { name, labels, annotations }, spec }: LiveObject): Fields | undefined {
  if (kind.startsWith("VM")) return { metadata: { name, labels, annotations }, spec };
  return kind === "Postgres" ? { databases: spec?.databases, users: spec?.users } : undefined;
}
