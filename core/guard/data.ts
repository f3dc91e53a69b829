import { listFew } from "../basics/wording";
import { tenantData } from "../platform/protection";
import { deployedManifest } from "../terraform/manifest";
import type { Held } from "../terraform/recorded";
import { workloadData } from "../workload/protection";
import type { Facts } from "./facts";

export function holdsData(held: Held, facts: Facts): boolean {
  return describeData(held, facts) !== undefined;
}

/** What deleting an object of the state destroys. */
export function describeData(held: Held, facts: Facts): string | undefined {
  if (facts.code.stack.cluster === undefined) return tenantData(held.kind);
  const { body } = deployedManifest(held.address, held.attributes);
  return describeOwnedData(held.key, facts) ?? workloadData(held, body) ?? describeAddedStorage(held.key, facts);
}

/** The claims and StatefulSets that Kubernetes deletes with an object of a managed cluster. */
export function describeOwnedData(key: string, { live }: Facts): string | undefined {
  const object = live.objects.get(key);
  const owned = (object && live.cluster?.inventory.findOwnedData(object)) ?? [];
  return owned.length > 0 ? `${listFew(owned)}, which it owns` : undefined;
}

/** A CRD's default, or someone's edit, can request storage that the manifest does not. */
function describeAddedStorage(key: string, { live }: Facts): string | undefined {
  const object = live.objects.get(key);
  return object && workloadData(object, object);
}
