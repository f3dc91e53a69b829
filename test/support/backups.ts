import { timestampOf } from "../../core/basics/time";
import type { Inventory } from "../../core/platform/backups/inventory";

// Objects of the backup API for tests that have no sandbox.

export const NOW = Date.parse("2026-03-10T12:00:00Z");

export function hoursAgo(hours: number) {
  return timestampOf(NOW - hours * 3_600_000);
}

export function named(key: string): any {
  const [kind, name] = key.split("/");
  return { kind, name };
}

/** A Ready Backup that was started so many hours ago, and took six minutes. */
export function backupOf(key: string, name: string, hours: number, { spec = {}, ...status }: any = {}): any {
  const strategyRef = { kind: "CNPG", name: "cozy-default-cnpg" };
  return {
    metadata: { name, creationTimestamp: hoursAgo(hours - 0.1) },
    spec: { applicationRef: named(key), strategyRef, takenAt: hoursAgo(hours), ...spec },
    status: { phase: "Ready", ...status },
  };
}

export function classOf(name: string, ...kinds: string[]): any {
  return { metadata: { name }, spec: { strategies: kinds.map((kind) => ({ application: { kind } })) } };
}

export function planOf(key: string, name: string, cron: string, hours = 100): any {
  const spec = { applicationRef: named(key), backupClassName: "cozy-default", schedule: { cron } };
  return { metadata: { name, creationTimestamp: hoursAgo(hours) }, spec };
}

export function jobOf(key: string, name: string, status: object, backupClassName = "cozy-default"): any {
  return {
    metadata: { name, creationTimestamp: hoursAgo(1) },
    spec: { applicationRef: named(key), backupClassName },
    status,
  };
}

export function inventoryOf(parts: Partial<Inventory>): Inventory {
  const classes = [classOf("cozy-default", "Postgres", "MariaDB", "ClickHouse", "VMInstance", "VMDisk")];
  return { plans: [], backupJobs: [], backups: [], restoreJobs: [], classes, ...parts };
}

export function liveObject(key: string, spec: object = {}, metadata: object = {}): any {
  const { kind, name } = named(key);
  return {
    apiVersion: "apps.cozystack.io/v1alpha1",
    kind,
    metadata: { name, namespace: "tenant-acme", ...metadata },
    spec,
  };
}
