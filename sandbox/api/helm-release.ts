import type { Fields } from "../../core/basics/values";
import type { Condition } from "../../core/kubernetes/live-object";
import { API_GROUP } from "../../core/platform/devspace";
import type { Metadata } from "../api-client";

export const HELM_API_VERSION = "helm.toolkit.fluxcd.io/v2";
export const MONITOR_API_VERSION = "cozystack.io/v1alpha1";
export const CORE_GROUP = "core.cozystack.io";

export const KIND_LABEL = `${API_GROUP}/application.kind`;
export const NAME_LABEL = `${API_GROUP}/application.name`;
/** Marks a Secret that the `tenantsecrets` API serves. */
export const TENANT_RESOURCE_LABEL = "internal.cozystack.io/tenantresource";

/** The form in which Cozystack stores a tenant's object, for Flux to install. */
export interface HelmRelease {
  readonly metadata: Metadata;
  readonly spec?: { readonly values?: Fields };
  readonly status?: { readonly conditions?: readonly Condition[]; readonly lastAttemptedRevision?: string };
}

/** A chart's object that counts ready pods. The API combines an object's monitors into `WorkloadsReady`. */
export interface WorkloadMonitor {
  readonly metadata: Metadata;
  readonly status?: { readonly operational?: boolean };
}

/** The labels that tie a HelmRelease, a monitor or a pod to a tenant's object. */
export function applicationLabels(kind: string, name: string): Record<string, string> {
  return { [`${API_GROUP}/application.group`]: API_GROUP, [KIND_LABEL]: kind, [NAME_LABEL]: name };
}

export function helmReleasesPath(namespace?: string): string {
  return collectionPath(HELM_API_VERSION, "helmreleases", namespace);
}

export function monitorsPath(namespace?: string): string {
  return collectionPath(MONITOR_API_VERSION, "workloadmonitors", namespace);
}

function collectionPath(apiVersion: string, plural: string, namespace?: string): string {
  return `/apis/${apiVersion}/${namespace === undefined ? "" : `namespaces/${namespace}/`}${plural}`;
}
