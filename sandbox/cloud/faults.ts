import type { ApiClient, Manifest } from "../api-client";

/** How one object misbehaves. A delay is in seconds; `Infinity` lasts until the fault is lifted. */
export interface Faults {
  /** A new spec shows `Ready=Unknown` for this long. */
  readonly slow?: number;
  /** A new spec goes unnoticed for this long, so the old conditions remain. */
  readonly stale?: number;
  /** A new spec ends in `Ready=False` with this message, and is retried when the fault is lifted. */
  readonly fail?: string;
  /** The API refuses to create, update or delete the object, with this message. */
  readonly refuse?: string;
  readonly slowDelete?: number;
  /** The object's Secrets appear this long after `Ready`. */
  readonly slowSecrets?: number;
  /** The object's pods are down for this long after `Ready`, so `WorkloadsReady` is False. */
  readonly slowWorkloads?: number;
  /** How long Flux takes to restore the finalizer that a metadata edit has removed. */
  readonly interval?: number;
  /** The workloads of a `Kubernetes` object's cluster that do not roll out, by name. */
  readonly holdRollout?: readonly string[];
  /** The nodes of a `Kubernetes` or `KubernetesNodes` object stay as they are, whatever its spec becomes. */
  readonly holdNodes?: boolean;
}

export const FAULT_PREFIX = "fault.";

/** The ConfigMap that sets an object's faults. */
export function faultsManifest(namespace: string, kind: string, name: string, faults: Faults): Manifest {
  const data = Object.fromEntries(Object.entries(faults).map(([fault, value]) => [fault, String(value)]));
  return { apiVersion: "v1", kind: "ConfigMap", metadata: { name: faultsName(kind, name), namespace }, data };
}

export function faultsName(kind: string, name: string): string {
  return `${FAULT_PREFIX}${kind.toLowerCase()}.${name}`;
}

export async function readFaults(api: ApiClient, namespace: string, kind: string, name: string): Promise<Faults> {
  const path = `/api/v1/namespaces/${namespace}/configmaps/${faultsName(kind, name)}`;
  const data = (await api.find<{ data?: Partial<Record<keyof Faults, string>> }>(path))?.data ?? {};
  return {
    slow: seconds(data.slow),
    stale: seconds(data.stale),
    fail: data.fail,
    slowDelete: seconds(data.slowDelete),
    slowSecrets: seconds(data.slowSecrets),
    slowWorkloads: seconds(data.slowWorkloads),
    interval: seconds(data.interval),
    holdNodes: data.holdNodes === "true",
    holdRollout: data.holdRollout?.split(",").map((workload) => workload.trim()),
  };
}

/** Parses a fault's duration. Anything but a number, such as `forever`, lasts until the fault is lifted. */
function seconds(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const value = Number(text.replace(/s$/, ""));
  return Number.isNaN(value) ? Infinity : value;
}
