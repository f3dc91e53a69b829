import { type Fields, isFields, valueAt } from "../../core/basics/values";
import type { Instance } from "../../core/platform/kind";
import type { Manifest } from "../api-client";
import { MONITOR_API_VERSION } from "../api/helm-release";

/** A WorkloadMonitor of a chart. */
export interface Monitor {
  readonly name: string;
  /** How many ready pods make it operational. */
  readonly minReplicas: number;
  /** Counts no ready pod even when the object is healthy. */
  readonly isIdle?: boolean;
}

/** The monitors of each chart. A chart that is not listed has one monitor, named after the release. */
const MONITORS: Readonly<Record<string, (instance: Instance<Fields>) => readonly Monitor[]>> = {
  Bucket: ({ release }) => [monitor(release, 0)],
  ClickHouse: ({ release, spec }) => [
    monitor(release),
    ...(valueAt(spec, ["clickhouseKeeper", "enabled"]) ? [monitor(`${release}-keeper`)] : []),
  ],
  FoundationDB: ({ release, spec }) => (valueAt(spec, ["monitoring", "enabled"]) ? [monitor(release)] : []),
  Harbor: ({ release }) => ["core", "registry", "portal"].map((part) => monitor(`${release}-${part}`)),
  // The first selects a label that no pod has.
  HTTPCache: ({ release }) => [idle(release), monitor(`${release}-haproxy`), monitor(`${release}-nginx`)],
  Kafka: ({ release }) => [monitor(release), monitor(`${release}-zookeeper`)],
  Kubernetes: ({ release, spec }) => [
    monitor(release),
    ...Object.entries(isFields(spec.nodeGroups) ? spec.nodeGroups : {}).map(([group, fields]) =>
      poolMonitor(`${release}-${group}`, fields),
    ),
  ],
  KubernetesNodes: ({ name, spec }) => [poolMonitor(`kubernetes-${name}`, spec)],
  // Its pods are unready until someone unseals it.
  OpenBAO: ({ release }) => [idle(release)],
  Redis: ({ release }) => [monitor(`${release}-redis`), monitor(`${release}-sentinel`, 2)],
  Tenant: () => [],
  VirtualPrivateCloud: () => [],
  VMDisk: ({ release }) => [monitor(release, 0)],
  VMInstance: ({ release, spec }) => [isMachineOff(spec) ? idle(release) : monitor(release)],
};

export function monitorsOf(kind: string, instance: Instance<Fields>): readonly Monitor[] {
  return MONITORS[kind]?.(instance) ?? [monitor(instance.release)];
}

/** Whether a VMInstance stays off. In the sandbox nobody starts a `Manual` machine. */
export function isMachineOff({ runStrategy }: Fields): boolean {
  return runStrategy === "Halted" || runStrategy === "Manual";
}

/** The monitor as Cozystack's controller leaves it, with its pods up or not. */
export function monitorManifest({ name, minReplicas, isIdle }: Monitor, metadata: object, isUp: boolean): Manifest {
  const availableReplicas = isUp && !isIdle ? minReplicas : 0;
  return {
    apiVersion: MONITOR_API_VERSION,
    kind: "WorkloadMonitor",
    metadata: { ...metadata, name },
    spec: { minReplicas, selector: {} },
    status: { operational: availableReplicas >= minReplicas, availableReplicas, observedReplicas: availableReplicas },
  };
}

function monitor(name: string, minReplicas = 1): Monitor {
  return { name, minReplicas };
}

function idle(name: string): Monitor {
  return { ...monitor(name), isIdle: true };
}

function poolMonitor(name: string, pool: unknown): Monitor {
  const minReplicas = valueAt(pool, ["minReplicas"]);
  return monitor(name, typeof minReplicas === "number" ? minReplicas : 0);
}
