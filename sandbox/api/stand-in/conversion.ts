import type { Condition, LiveObject } from "../../../core/kubernetes/live-object";
import { API_GROUP, API_VERSION } from "../../../core/platform/devspace";
import type { Kind } from "../../../core/platform/kind";
import type { Platform } from "../../../core/platform/releases";
import { applicationLabels, HELM_API_VERSION, type HelmRelease, type WorkloadMonitor } from "../helm-release";
import { withApiDefaults } from "./defaults";

/** The prefix that an object's label and annotation keys get on its HelmRelease. */
export const STORED_PREFIX = `${API_GROUP}-`;

type Tags = Readonly<Record<string, string>>;

/** A tenant's object, as the API accepts and returns it. */
export interface Application extends LiveObject {
  readonly metadata: LiveObject["metadata"] & {
    readonly resourceVersion?: string;
    readonly creationTimestamp?: string;
  };
}

/** The HelmRelease that a write stores. It has no finalizers, so an update removes Flux's finalizer. */
export function toHelmRelease(kind: Kind, namespace: string, { metadata, spec }: Application): object {
  const { name, uid, resourceVersion } = metadata;
  return {
    apiVersion: HELM_API_VERSION,
    kind: "HelmRelease",
    metadata: {
      name: kind.prefix + name,
      namespace,
      uid,
      resourceVersion,
      labels: { ...stored(metadata.labels), ...applicationLabels(kind.kind, name) },
      annotations: stored(metadata.annotations),
    },
    spec: { values: spec },
  };
}

/** The object that a read returns. `monitors` are the release's own. */
export function toApplication(
  kind: Kind,
  platform: Platform,
  release: HelmRelease,
  monitors: readonly WorkloadMonitor[],
): Application {
  const { namespace, uid, resourceVersion, creationTimestamp, deletionTimestamp, labels, annotations } =
    release.metadata;
  const name = release.metadata.name.slice(kind.prefix.length);
  const conditions = [...(release.status?.conditions ?? []), ...workloadsReady(release, monitors)];
  return {
    apiVersion: API_VERSION,
    kind: kind.kind,
    metadata: {
      ...{ name, namespace, uid, resourceVersion, creationTimestamp, deletionTimestamp },
      labels: shown(labels),
      annotations: shown(annotations),
    },
    spec: withApiDefaults(kind, release.spec?.values, platform),
    status: {
      version: release.status?.lastAttemptedRevision,
      conditions: conditions.length > 0 ? conditions : undefined,
      namespace: kind.kind === "Tenant" ? childNamespace(namespace, name) : undefined,
    },
  };
}

/** The namespace that a `Tenant` object stands for. */
export function childNamespace(parent: string, name: string): string {
  return `${parent === "tenant-root" ? "tenant" : parent}-${name}`;
}

function workloadsReady(release: HelmRelease, monitors: readonly WorkloadMonitor[]): Condition[] {
  if (monitors.length === 0) return [];
  const lastTransitionTime = [
    ...[release, ...monitors].map(({ metadata }) => metadata.creationTimestamp),
    ...(release.status?.conditions ?? []).map((condition) => condition.lastTransitionTime),
  ]
    .sort()
    .at(-1);
  const common = { type: "WorkloadsReady", lastTransitionTime, reason: "WorkloadMonitorCheck" };
  const states = monitors.map(({ status }) => status?.operational);
  if (states.includes(false)) {
    return [{ ...common, status: "False", message: "One or more workloads are not operational" }];
  }
  if (states.includes(undefined)) {
    const message = "One or more workloads have not been reconciled yet";
    return [{ ...common, status: "Unknown", reason: "Pending", message }];
  }
  return [{ ...common, status: "True", message: "All workloads are operational" }];
}

function stored(tags: Tags | undefined): Tags {
  return Object.fromEntries(Object.entries(tags ?? {}).map(([key, value]) => [STORED_PREFIX + key, value]));
}

function shown(tags: Tags = {}): Tags | undefined {
  const own = Object.entries(tags).filter(([key]) => key.startsWith(STORED_PREFIX));
  if (own.length === 0) return undefined;
  return Object.fromEntries(own.map(([key, value]) => [key.slice(STORED_PREFIX.length), value]));
}
