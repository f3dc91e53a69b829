import { OPERATOR_CLASS } from "../../core/contract/sandbox-settings";
import { BACKUP_ROLES, BACKUPS_API_VERSION, BACKUPS_GROUP, DEFAULT_CLASS } from "../../core/platform/backups/api";
import { type BackupKind, backupsPath } from "../../core/platform/backups/api";
import { API_GROUP } from "../../core/platform/devspace";
import { atLeast, type Platform } from "../../core/platform/releases";
import type { ApiClient, Manifest } from "../api-client";
import { installCrds } from "../api/aggregation";
import { groupOf, type Role, ROLES } from "../users";

const RBAC = "rbac.authorization.k8s.io";
const READ = ["get", "list", "watch"];
const WRITABLE = ["plans", "backupjobs", "restorejobs"];

const STRATEGIES: Readonly<Record<BackupKind, string>> = {
  ...{ Postgres: "CNPG", MariaDB: "MariaDB", ClickHouse: "Altinity" },
  ...{ FoundationDB: "FoundationDB", VMInstance: "Velero", VMDisk: "Velero" },
};

const TEXT = { type: "string" };
const TIME = { type: "string", format: "date-time" };
const ANYTHING = { type: "object", "x-kubernetes-preserve-unknown-fields": true };

function fields(required: Record<string, object>, optional: Record<string, object> = {}): object {
  return { type: "object", required: Object.keys(required), properties: { ...required, ...optional } };
}

const NAMED = fields({}, { name: TEXT });
const REFERENCE = fields({ kind: TEXT, name: TEXT }, { apiGroup: TEXT });
const JOB = { applicationRef: REFERENCE, backupClassName: TEXT };

const SPECS = {
  Plan: fields({ ...JOB, schedule: fields({}, { type: TEXT, cron: TEXT }) }),
  BackupJob: fields(JOB, { planRef: NAMED }),
  Backup: fields(
    { applicationRef: REFERENCE, strategyRef: REFERENCE, takenAt: TIME },
    { planRef: NAMED, driverMetadata: { type: "object", additionalProperties: TEXT } },
  ),
  RestoreJob: fields({ backupRef: NAMED }, { targetApplicationRef: REFERENCE, options: ANYTHING }),
  BackupClass: fields({ strategies: { type: "array", items: ANYTHING } }),
};

function crdOf(kind: string, spec: object): Manifest {
  const isClass = kind === "BackupClass";
  const plural = `${kind.toLowerCase()}${isClass ? "es" : "s"}`;
  const schema = { openAPIV3Schema: fields({}, { spec, status: ANYTHING }) };
  // A Backup is created together with its status.
  const subresources = kind === "Backup" ? {} : { status: {} };
  const versions = [{ name: "v1alpha1", served: true, storage: true, schema, subresources }];
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${BACKUPS_GROUP}` },
    spec: { group: BACKUPS_GROUP, scope: isClass ? "Cluster" : "Namespaced", names: { kind, plural }, versions },
  };
}

/** Serves the five kinds, with the release's classes and the platform's roles. */
export async function installBackupApi(api: ApiClient, platform: Platform): Promise<void> {
  await installCrds(
    api,
    Object.entries(SPECS).map(([kind, spec]) => crdOf(kind, spec)),
  );
  const kinds = Object.keys(STRATEGIES) as BackupKind[];
  const classes = [backupClass(OPERATOR_CLASS, kinds)];
  if (atLeast(platform, "1.5"))
    classes.push(
      backupClass(
        DEFAULT_CLASS,
        kinds.filter((kind) => kind !== "FoundationDB"),
      ),
    );

  const classReader = "sandbox-backup-classes";
  const roles = [
    clusterRole(BACKUP_ROLES.view, [...WRITABLE, "backups", "backupclasses"], READ),
    clusterRole(BACKUP_ROLES.admin, WRITABLE, ["create", "update", "patch", "delete"]),
    clusterRole(classReader, ["backupclasses"], READ),
    groupBinding(classReader, ["system:authenticated"]),
  ];
  await Promise.all([
    ...classes.map((manifest) => api.send("POST", backupsPath("backupclasses"), manifest)),
    ...roles.map((manifest) => api.apply(manifest)),
  ]);
}

/** Gives a tenant's groups their rights to backups. As on the platform, its ServiceAccount gets none. */
export function backupBindings(tenant: string): Manifest[] {
  const groupsFrom = (weakest: Role): string[] =>
    ROLES.slice(ROLES.indexOf(weakest)).map((role) => groupOf(tenant, role));
  return [
    groupBinding(BACKUP_ROLES.view, groupsFrom("view"), tenant),
    groupBinding(BACKUP_ROLES.admin, groupsFrom("admin"), tenant),
  ];
}

function backupClass(name: string, kinds: readonly BackupKind[]): Manifest {
  const strategies = kinds.map((kind) => ({
    application: { apiGroup: API_GROUP, kind },
    strategyRef: {
      apiGroup: `strategy.${BACKUPS_GROUP}`,
      kind: STRATEGIES[kind],
      name: `${name}-${kind.toLowerCase()}`,
    },
  }));
  return { apiVersion: BACKUPS_API_VERSION, kind: "BackupClass", metadata: { name }, spec: { strategies } };
}

function clusterRole(name: string, resources: readonly string[], verbs: readonly string[]): Manifest {
  const rules = [{ apiGroups: [BACKUPS_GROUP], resources, verbs }];
  return { apiVersion: `${RBAC}/v1`, kind: "ClusterRole", metadata: { name }, rules };
}

function groupBinding(role: string, groups: readonly string[], namespace?: string): Manifest {
  return {
    apiVersion: `${RBAC}/v1`,
    kind: namespace === undefined ? "ClusterRoleBinding" : "RoleBinding",
    metadata: { name: role, namespace },
    roleRef: { apiGroup: RBAC, kind: "ClusterRole", name: role },
    subjects: groups.map((name) => ({ apiGroup: RBAC, kind: "Group", name })),
  };
}
