import type { Fields } from "../../basics/values";
import type { LiveObject } from "../../kubernetes/live-object";
import { API_GROUP } from "../devspace";
import type { ObjectName } from "../health/parts";

// Cozystack's backup API. Unlike the applications, its kinds are ordinary CRDs.

export const BACKUPS_GROUP = "backups.cozystack.io";
export const BACKUPS_API_VERSION = `${BACKUPS_GROUP}/v1alpha1`;

/** The only kind of this API that a stack holds. */
export const PLAN = "Plan";

/** The class that Cozystack ships from 1.5. */
export const DEFAULT_CLASS = "cozy-default";

/** The ClusterRoles that let an identity read the kinds, and write Plans and jobs. */
export const BACKUP_ROLES = { view: "cozy:backups:view", admin: "cozy:backups:admin" } as const;

/** How an identity gets those roles. Cozystack gives them to a tenant's groups, but not to its ServiceAccount. */
export function bindingRemedy(tenant: string): string {
  return `ask the cloud's operator for RoleBindings in ${tenant} that give it the ClusterRoles ${BACKUP_ROLES.view} and ${BACKUP_ROLES.admin}`;
}

/** The cause and the remedy of a request that the backup API has forbidden. */
export function noBackupRole(verb: string, resource: string, tenant: string): { cause: string; remedy: string } {
  return {
    cause: `this identity may not ${verb} ${resource} in ${tenant}`,
    remedy: `sign in as a member of ${tenant}-admin, or ${bindingRemedy(tenant)}`,
  };
}

/** The kinds of this library that the platform has a backup driver for. */
export const BACKUP_KINDS = ["ClickHouse", "FoundationDB", "MariaDB", "Postgres", "VMDisk", "VMInstance"] as const;
export type BackupKind = (typeof BACKUP_KINDS)[number];

export function isBackupKind(kind: unknown): kind is BackupKind {
  return BACKUP_KINDS.includes(kind as BackupKind);
}

export interface ApplicationRef extends ObjectName {
  readonly apiGroup?: string;
}

/** A reference to a tenant's object. The group is optional, but the driver for machines crashes on a job without it. */
export function applicationRef({ kind, name }: ObjectName): Fields {
  return { apiGroup: API_GROUP, kind, name };
}

interface Named {
  readonly name: string;
}

interface Stored<Spec, Status = Fields> {
  readonly metadata: Named & {
    readonly creationTimestamp: string;
    readonly annotations?: Readonly<Record<string, string>>;
  };
  readonly spec: Spec;
  readonly status?: Status;
}

export interface JobStatus extends Pick<NonNullable<LiveObject["status"]>, "conditions"> {
  readonly phase?: "Pending" | "Running" | "Succeeded" | "Failed";
  readonly message?: string;
  readonly startedAt?: string;
  readonly completedAt?: string;
  readonly backupRef?: Named;
}

export type Plan = Stored<{
  readonly applicationRef: ApplicationRef;
  readonly backupClassName: string;
  readonly schedule: { readonly cron?: string };
}>;

export type BackupJob = Stored<
  { readonly applicationRef: ApplicationRef; readonly backupClassName: string; readonly planRef?: Named },
  JobStatus
>;

export type Backup = Stored<
  {
    readonly applicationRef: ApplicationRef;
    readonly strategyRef: ApplicationRef;
    readonly takenAt: string;
    readonly planRef?: Named;
    readonly driverMetadata?: Readonly<Record<string, string>>;
  },
  {
    readonly phase?: "Pending" | "Ready" | "Failed";
    readonly artifact?: { readonly sizeBytes?: number };
    /** Has the passwords that the backed-up spec had. Never print it. */
    readonly underlyingResources?: Fields;
  }
>;

export type RestoreJob = Stored<
  { readonly backupRef: Named; readonly targetApplicationRef?: ApplicationRef; readonly options?: Fields },
  JobStatus
>;

export type BackupClass = Stored<{
  readonly strategies: readonly {
    readonly application: { readonly apiGroup?: string; readonly kind: string };
    readonly strategyRef: ApplicationRef;
  }[];
}>;

/** The kinds by their plurals. */
export interface BackupResources {
  readonly plans: Plan;
  readonly backupjobs: BackupJob;
  readonly backups: Backup;
  readonly restorejobs: RestoreJob;
  readonly backupclasses: BackupClass;
}

/** The address of a kind's objects. Only classes are outside the tenant's namespace. */
export function backupsPath(plural: keyof BackupResources, tenant?: string): string {
  const scope = tenant === undefined || plural === "backupclasses" ? "" : `namespaces/${tenant}/`;
  return `/apis/${BACKUPS_API_VERSION}/${scope}${plural}`;
}

export function isFinished({ status }: BackupJob | RestoreJob): boolean {
  return status?.phase === "Succeeded" || status?.phase === "Failed";
}

/** What a job last said of itself, or empty. A job that waits says why only in a condition. */
export function jobMessage({ status }: BackupJob | RestoreJob): string {
  return status?.message ?? status?.conditions?.findLast((condition) => condition.status === "False")?.message ?? "";
}

export function covers({ spec }: BackupClass, kind: string): boolean {
  return spec.strategies.some(({ application }) => application.kind === kind);
}

/** Says in a job's name why it was made. A `warm-up` only starts a Postgres' archive, and can lack WAL that it needs. */
export type Purpose = "manual" | "warm-up" | "last" | "pre-restore" | "restore" | "post-restore";

export function isWarmUp({ metadata }: Backup): boolean {
  return /-warm-up-\d{14}-\w{4}$/.test(metadata.name);
}

/** The Ready Backups but for warm-ups, newest first. Ready does not prove that the data is still stored. */
export function goodBackups(backups: readonly Backup[]): Backup[] {
  return backups
    .filter((backup) => backup.status?.phase === "Ready" && !isWarmUp(backup))
    .sort((a, b) => Date.parse(b.spec.takenAt) - Date.parse(a.spec.takenAt));
}

export interface NewestBackup {
  readonly name: string;
  /** RFC 3339. */
  readonly takenAt: string;
}

/** The object that a restore writes to. Without a target it is the one that its Backup is of. */
export function restoreTarget({ spec }: RestoreJob, backups: readonly Backup[]): ObjectName | undefined {
  return (
    spec.targetApplicationRef ??
    backups.find(({ metadata }) => metadata.name === spec.backupRef.name)?.spec.applicationRef
  );
}
