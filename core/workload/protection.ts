import { parseQuantity } from "../basics/quantity";
import { Deferred, type Fields, forEachLeaf, listAt, valueAt } from "../basics/values";
import { builtInKind, CRD, type ObjectType, qualifiedKind } from "../kubernetes/built-in-kinds";

const DATA_KINDS = ["Namespace", CRD, "PersistentVolumeClaim", "PersistentVolume"];

/** Whether the manifest shows that deleting the object loses data, or leaves it where a renamed object would not find it. */
export function workloadHoldsData(type: ObjectType, manifest: Fields): boolean {
  return mayOutliveRelease(type, manifest) || requestsStorage(type, manifest);
}

/** Whether the object, or its volumes, may still be there after its chart has been uninstalled. */
export function mayOutliveRelease(type: ObjectType, manifest: Fields): boolean {
  const kind = qualifiedKind(type);
  return (
    DATA_KINDS.includes(kind) ||
    (kind === "StatefulSet" && listAt(manifest, ["spec", "volumeClaimTemplates"]).length > 0) ||
    valueAt(manifest, ["metadata", "annotations", "helm.sh/resource-policy"]) === "keep"
  );
}

const AMOUNT = /(^storage|size|capacity)$/i;
const OF_A_VOLUME = /storage|volume|persisten|disk|claim|pvc/i;
const SCRATCH = /ephemeral|emptyDir/i;

/** Each operator has a field of its own: `storage.size`, `persistence.storage`, `volumeSize`, or a claim's template. */
function requestsStorage(type: ObjectType, manifest: Fields): boolean {
  if (builtInKind(type)) return false;
  const amounts: unknown[] = [];
  forEachLeaf(manifest.spec, (leaf, path) => {
    const place = path.join(".");
    if (AMOUNT.test(String(path.at(-1))) && OF_A_VOLUME.test(place) && !SCRATCH.test(place)) amounts.push(leaf);
  });
  return amounts.some((amount) => amount instanceof Deferred || (parseQuantity(amount) ?? 0) > 0);
}

const DATA = new Map([
  ["Namespace", "everything in it"],
  [CRD, "every object of its kind"],
  ["PersistentVolumeClaim", "its volume"],
]);

/** What deleting an object of a managed cluster destroys, as far as its manifest shows. */
export function workloadData(type: ObjectType, manifest: Fields): string | undefined {
  if (requestsStorage(type, manifest)) return "the storage that it requests";
  return mayOutliveRelease(type, manifest)
    ? (DATA.get(qualifiedKind(type)) ?? "any data that depends on it")
    : undefined;
}
