import type { LiveObject } from "../../kubernetes/live-object";
import { API_GROUP } from "../devspace";

// The parts of a tenant's object are the objects that its chart and operator create. A tenant may read these types.

/** Where the API lists each type of part. */
export const PART_TYPES = {
  /** A WorkloadMonitor counts ready pods. */
  monitors: { api: "/apis/cozystack.io/v1alpha1", plural: "workloadmonitors" },
  /** A Workload mirrors one pod, volume claim, bucket claim or load balancer. */
  workloads: { api: "/apis/cozystack.io/v1alpha1", plural: "workloads" },
  pods: { api: "/api/v1", plural: "pods" },
  events: { api: "/api/v1", plural: "events" },
  quotas: { api: "/api/v1", plural: "resourcequotas" },
} as const;

export type PartType = keyof typeof PART_TYPES;

export type Parts = Readonly<Record<PartType, readonly LiveObject[]>>;

/** Names an object of the tenant. */
export interface ObjectName {
  readonly kind: string;
  readonly name: string;
}

const KIND_LABEL = `${API_GROUP}/application.kind`;
const NAME_LABEL = `${API_GROUP}/application.name`;

/** The object that a monitor, Workload, pod or Service belongs to, by the labels that the platform gives it. */
export function parentOf({ metadata: { labels = {} } }: LiveObject): ObjectName | undefined {
  const [kind, name] = [labels[KIND_LABEL], labels[NAME_LABEL]];
  return kind === undefined || name === undefined ? undefined : { kind, name };
}

export function isSameObject(a: ObjectName | undefined, b: ObjectName): boolean {
  return a?.kind === b.kind && a.name === b.name;
}

export function partsOf(parent: ObjectName, parts: readonly LiveObject[]): LiveObject[] {
  return parts.filter((part) => isSameObject(parentOf(part), parent));
}
