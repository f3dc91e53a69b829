import { type Fields, isList, valueAt } from "../values";
import { didYouMean, nearest, quote } from "../wording";
import { BUILT_IN_KINDS, CRD, type ObjectType, qualifiedKind } from "./built-in-kinds";

const DATA_KINDS = ["Namespace", CRD, "PersistentVolumeClaim", "PersistentVolume"];

/** Whether deleting the object loses data, or leaves it where a successor of another name would not find it. */
export function workloadHoldsData(type: ObjectType, manifest: Fields): boolean {
  const kind = qualifiedKind(type);
  const claims = valueAt(manifest, ["spec", "volumeClaimTemplates"]);
  return (
    DATA_KINDS.includes(kind) ||
    (kind === "StatefulSet" && isList(claims) && claims.length > 0) ||
    valueAt(manifest, ["metadata", "annotations", "helm.sh/resource-policy"]) === "keep"
  );
}

/** What is wrong with the form of a workload stack's `allowDestroy` key, if anything. */
export function workloadKeyProblem(key: string): string | undefined {
  const [, kind, group, namespace, name] =
    /^([A-Za-z][-A-Za-z0-9]*)(\.[-a-z0-9.]+)?\/(?:([-a-z0-9]+)\/)?([^/]+)$/.exec(key) ?? [];
  if (kind === undefined || name === undefined) {
    return `${quote(key)} is not a key; write Kind/name or Kind/namespace/name, as in "PersistentVolumeClaim/shop/data"`;
  }
  const builtIn = BUILT_IN_KINDS.get(kind);
  if (group !== undefined) {
    return group === `.${builtIn?.group ?? ""}`
      ? `${quote(key)} has a group that is implied; leave out ${quote(group)}`
      : undefined;
  }
  if (!builtIn) {
    const kinds = [...BUILT_IN_KINDS.keys()];
    const remedy = nearest(kind, kinds) ? didYouMean(kind, kinds) : `add its API group, as in "${kind}.example.com/…"`;
    return `${quote(key)} names no kind of Kubernetes' own; ${remedy}`;
  }
  if (builtIn.isNamespaced === (namespace !== undefined)) return undefined;
  return builtIn.isNamespaced
    ? `${quote(key)} has no namespace; write ${quote(`${kind}/<namespace>/${name}`)}`
    : `${quote(key)} has a namespace, but a ${kind} is in none; write ${quote(`${kind}/${name}`)}`;
}
