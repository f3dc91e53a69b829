import { type Fields, isList, valueAt } from "../basics/values";
import { CRD, type ObjectType, qualifiedKind } from "../kubernetes/built-in-kinds";

const DATA_KINDS = ["Namespace", CRD, "PersistentVolumeClaim", "PersistentVolume"];

/** Whether deleting the object loses data, or leaves the data where a renamed object would not find it. */
export function workloadHoldsData(type: ObjectType, manifest: Fields): boolean {
  const kind = qualifiedKind(type);
  const claims = valueAt(manifest, ["spec", "volumeClaimTemplates"]);
  return (
    DATA_KINDS.includes(kind) ||
    (kind === "StatefulSet" && isList(claims) && claims.length > 0) ||
    valueAt(manifest, ["metadata", "annotations", "helm.sh/resource-policy"]) === "keep"
  );
}

const DATA = new Map([
  ["Namespace", "everything in it"],
  [CRD, "every object of its kind"],
  ["PersistentVolumeClaim", "its volume"],
]);

/** What deleting an object of a managed cluster destroys. */
export function workloadData(type: ObjectType, manifest: Fields): string | undefined {
  return workloadHoldsData(type, manifest)
    ? (DATA.get(qualifiedKind(type)) ?? "any data that depends on it")
    : undefined;
}
