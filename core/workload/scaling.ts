import { childOf, type Fields, listAt, type Path, valueAt } from "../basics/values";
import type { LiveObject } from "../kubernetes/live-object";

// The fields of a StatefulSet's spec that decide whether it deletes the claims of the pods that it gives up.

const REPLICAS = ["replicas"];
const FIRST_ORDINAL = ["ordinals", "start"];
export const WHEN_SCALED = ["persistentVolumeClaimRetentionPolicy", "whenScaled"];

/** The names of the claims that a StatefulSet deletes once its spec has the values that `readAfter` gives. */
export function findScaledAwayClaims(live: LiveObject, readAfter: (path: readonly string[]) => unknown): string[] {
  if (readAfter(WHEN_SCALED) !== "Delete") return [];
  const kept = new Set(listOrdinals(readAfter));
  const lost = listOrdinals((path) => valueAt(live.spec, path)).filter((ordinal) => !kept.has(ordinal));
  return listAt(live.spec, ["volumeClaimTemplates"]).flatMap((template) => {
    const name = String(valueAt(template, ["metadata", "name"]));
    return lost.map((ordinal) => `${name}-${live.metadata.name}-${ordinal}`);
  });
}

/** The places in a StatefulSet's spec that can make a deploy delete claims. */
export function findScalingPaths(manifest: Fields): Path[] {
  const spec = childOf(manifest, "spec");
  return (valueAt(spec, WHEN_SCALED) ?? "Retain") === "Retain" ? [] : [REPLICAS, FIRST_ORDINAL, WHEN_SCALED];
}

function listOrdinals(read: (path: readonly string[]) => unknown): number[] {
  const first = Number(read(FIRST_ORDINAL) ?? 0);
  return Array.from({ length: Number(read(REPLICAS) ?? 1) }, (_, index) => first + index);
}
