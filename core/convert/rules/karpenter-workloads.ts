import { forEachLeaf, type Path } from "../../basics/values";
import type { Draft } from "../draft";

const RENAMED_LABELS = new Map<unknown, string>([["karpenter.sh/provisioner-name", "karpenter.sh/nodepool"]]);
const RENAMED_ANNOTATIONS = new Map<unknown, string>([
  ["karpenter.sh/do-not-evict", "karpenter.sh/do-not-disrupt"],
  ["karpenter.sh/do-not-consolidate", "karpenter.sh/do-not-disrupt"],
]);
const DROPPED_LABEL = "karpenter.k8s.aws/instance-pods";

const LABEL_MAPS: readonly unknown[] = ["nodeSelector", "matchLabels", "labels"];
const LABEL_NAMES: readonly unknown[] = ["key", "topologyKey"];

/**
 * Renames Karpenter's labels and annotations. Any kind can have a pod template, so this matches the nearest keys and
 * not the whole path.
 */
export function renameLabels(draft: Draft): void {
  forEachLeaf(draft.manifest, (leaf, path) => {
    const [map, key] = [path.at(-2), path.at(-1)];
    if (path[0] === "status" || path[0] === "data" || path[0] === "stringData") return;
    const label = LABEL_MAPS.includes(map) ? key : LABEL_NAMES.includes(key) ? leaf : undefined;
    if (label === DROPPED_LABEL) draft.error(path, `the label ${DROPPED_LABEL} is gone; select nodes by another label`);
    const renamed = map === "annotations" ? RENAMED_ANNOTATIONS.get(key) : RENAMED_LABELS.get(label);
    if (renamed === undefined) return;
    if (map === "annotations" || label === key) draft.move(path, sibling(path, renamed));
    else draft.set(path, renamed);
  });
}

export function renameTolerations(draft: Draft): void {
  const disrupted = "karpenter.sh/disrupted";
  forEachLeaf(draft.manifest, (leaf, path) => {
    if (leaf !== "karpenter.sh/disruption" || path.at(-1) !== "key" || path.at(-3) !== "tolerations") return;
    // A pod that tolerates both taints is meant to run under both versions.
    if (draft.pathsIn(path.slice(0, -2)).some((other) => draft.get([...other, "key"]) === disrupted)) return;
    draft.set(path, disrupted);
    draft.take(sibling(path, "value"));
  });
}

function sibling(path: Path, key: string): Path {
  return [...path.slice(0, -1), key];
}
