import { timestampOf } from "../../core/basics/time";
import type { LiveObject } from "../../core/kubernetes/live-object";
import type { JobStatus } from "../../core/platform/backups/api";
import { findKind } from "../../core/platform/catalogue";
import { API_VERSION } from "../../core/platform/devspace";
import type { ObjectName } from "../../core/platform/health/parts";
import type { Platform } from "../../core/platform/releases";
import type { ApiClient } from "../api-client";
import type { Services } from "../services/services";

// What the stand-ins for the two job controllers share.

/** Where a job runs. */
export interface JobHome {
  readonly api: ApiClient;
  readonly platform: Platform;
  readonly services: Services;
  readonly namespace: string;
}

/** The present, in whole seconds as Kubernetes writes it. */
export function timestamp(): string {
  return timestampOf(Math.floor(Date.now() / 1000) * 1000);
}

export function hasRunFor({ startedAt = "" }: JobStatus, seconds: number): boolean {
  return Date.now() - Date.parse(startedAt) >= seconds * 1000;
}

export function running(): JobStatus {
  return { phase: "Running", startedAt: timestamp(), conditions: [] };
}

/** A machine's job gets no condition when it succeeds. */
export function succeeded({ kind }: ObjectName): JobStatus {
  const conditions = kind.startsWith("VM") ? [] : [{ type: "Ready", status: "True", reason: "Completed" }];
  return { phase: "Succeeded", completedAt: timestamp(), conditions };
}

export function failed(message: string): JobStatus {
  const conditions = [{ type: "Ready", status: "False", reason: "Failed", message }];
  return { phase: "Failed", completedAt: timestamp(), message, conditions };
}

export function applicationsPath(namespace: string, kind: string): string {
  return `/apis/${API_VERSION}/namespaces/${namespace}/${findKind(kind)?.plural ?? "unknown"}`;
}

export function findApplication(
  { api, namespace }: JobHome,
  { kind, name }: ObjectName,
): Promise<LiveObject | undefined> {
  return api.find<LiveObject>(`${applicationsPath(namespace, kind)}/${name}`);
}
