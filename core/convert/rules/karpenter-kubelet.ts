import { canonicalJson } from "../../basics/values";
import { type Draft, spec } from "../draft";
import { CLASS_REF, NODE } from "./karpenter-node-pool";

const OF_POOL = [...NODE, "kubelet"];
const OF_CLASS = spec("kubelet");

/** In v1 the kubelet's settings belong to the node class, and so to every pool that refers to it. */
export function moveKubelets(drafts: readonly Draft[]): void {
  const classes = groupBy(
    drafts.filter((draft) => draft.is("karpenter.k8s.aws/v1", "EC2NodeClass")),
    (nodeClass) => nodeClass.get(["metadata", "name"]),
  );
  const classOf = (pool: Draft): Draft | undefined => {
    const named = classes.get(pool.get([...CLASS_REF, "name"])) ?? [];
    // Files for several clusters often repeat a name.
    const candidates = named.length > 1 ? named.filter(({ file }) => file === pool.file) : named;
    return candidates.length === 1 ? candidates[0] : undefined;
  };
  const allPools = drafts.filter((draft) => draft.is("karpenter.sh/v1", "NodePool"));
  for (const pool of allPools) pool.removeIfEmpty(OF_POOL);
  for (const [nodeClass, pools] of groupBy(allPools, classOf)) {
    const obstacle = nodeClass
      ? disagreement(nodeClass, pools)
      : "the input must have that class exactly once; pass its file too";
    for (const pool of pools.filter((candidate) => candidate.has(OF_POOL))) {
      if (obstacle !== undefined) {
        pool.error(OF_POOL, `belongs in the pool's EC2NodeClass now, and ${obstacle}`);
        continue;
      }
      pool.warn(OF_POOL, "moved to the pool's EC2NodeClass, where it also applies to pools that are not in the input");
      nodeClass?.setDefault(OF_CLASS, pool.get(OF_POOL));
      if (nodeClass?.has(OF_CLASS)) pool.take(OF_POOL);
    }
  }
}

function disagreement(nodeClass: Draft, pools: readonly Draft[]): string | undefined {
  const shared = nodeClass.get(OF_CLASS);
  const variants = new Set(pools.map((pool) => canonicalJson(pool.get(OF_POOL) ?? shared)));
  if (shared !== undefined) variants.add(canonicalJson(shared));
  if (variants.size === 1) return undefined;
  return "that class and its pools have different kubelet settings; give each variant its own class, which replaces its nodes";
}

function groupBy<Key>(drafts: readonly Draft[], keyOf: (draft: Draft) => Key): Map<Key, Draft[]> {
  const groups = new Map<Key, Draft[]>();
  for (const draft of drafts) {
    const key = keyOf(draft);
    const group = groups.get(key) ?? [];
    group.push(draft);
    groups.set(key, group);
  }
  return groups;
}
