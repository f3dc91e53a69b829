import type { LiveObject } from "../kubernetes/live-object";
import { findKind } from "../platform/catalogue";
import { type Facts, findRemovals } from "./facts";
import { lostData } from "./rules/edits";

/** A live object of the tenant that a deploy deletes, or in which it destroys data. */
export interface Casualty {
  readonly key: string;
  readonly live: LiveObject;
  readonly isDeleted: boolean;
}

/** The tenant's kinds in which other stacks can have objects. */
export const CLUSTER_KIND = "Kubernetes";
export const TENANT_KIND = "Tenant";

/** Only these make a plan read beyond the tenant. */
export function findCasualties(facts: Facts): Casualty[] {
  if (!facts.live.tenant) return [];
  const deleted = findRemovals(facts).map(({ held: { key }, live }) => ({ key, live, isDeleted: true }));
  const emptied = [...new Set(lostData(facts).map(({ object }) => object))].flatMap((key) => {
    const live = facts.live.objects.get(key);
    return live ? [{ key, live, isDeleted: false }] : [];
  });
  return [...deleted, ...emptied];
}

/** Whether the pods of a managed cluster can use an object of the kind. */
export function servesPods(kindName: string): boolean {
  const kind = findKind(kindName);
  return kindName !== CLUSTER_KIND && Boolean(kind?.services ?? kind?.signIn);
}
