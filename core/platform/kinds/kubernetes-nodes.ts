import { defineKind } from "../kind";
import { errorAt, type Problem } from "../../basics/problem";
import { object, section, text } from "../schema/types";
import { type Fields, valueAt } from "../../basics/values";
import { quote } from "../../basics/wording";
import { changed, keysOf, riskIf, risky } from "./common/edits";
import { pinnedVersion } from "./common/rules";
import { DNS_NAME } from "./common/text";
import { checkNodes, nodeFootprint, nodeRisks, NODES_REPLACED } from "./kubernetes/node-rules";
import {
  duration,
  image,
  maxUnhealthy,
  nodeFields,
  poolVersion,
  sizeFields,
  talos,
  VERSIONS_ON_1_6,
} from "./kubernetes/nodes";

const schema = object(sizeFields, nodeFields, {
  /** Name of the Kubernetes cluster that the nodes join. The object's own name must be `<cluster>-<pool>`. */
  cluster: risky(
    text(DNS_NAME),
    changed,
    "disrupts",
    "the nodes are deleted, and new ones join the other cluster",
  ).default(""),
  /** Minor version of the nodes: the cluster's version, or older. */
  version: poolVersion,
  /** Storage class of the nodes' disks. Changing it replaces the nodes. */
  storageClass: text(DNS_NAME).default("replicated"),
  /** Replacing stops while more nodes than this are unhealthy: a count or a percentage, as text. */
  maxUnhealthy: maxUnhealthy.default("50%"),
  /** How long a new node may take to join. */
  nodeStartupTimeout: duration.default("10m"),
  /** The nodes' operating system. Any change replaces every node. */
  talos,
  /** Replacements for the chart's helper images, for clouds without internet access. */
  images: section({
    /** The image that runs kubectl; the chart's own when empty. */
    kubectl: image,
  }),
});

export const kubernetesNodes = defineKind({
  kind: "KubernetesNodes",
  plural: "kubernetesnodeses",
  prefix: "kubernetes-nodes-",
  platforms: ["1.6"],
  needsSuperAdmin: true,
  schema,
  takesNull: ["diskSize", "roles", "resources", "gpus", "kubelet", "images.kubectl"],
  rules: [
    pinnedVersion,
    ({ cluster }, check) => {
      if (cluster === "") check.error(["cluster"], "is required; name the Kubernetes cluster that the nodes join");
      if (cluster === "" || check.name.startsWith(`${cluster}-`)) return;
      check.refuseName(
        `${quote(check.name)} does not start with the cluster's name; write ${quote(`${cluster}-${check.name}`)}`,
      );
    },
    (spec, check) => checkNodes(spec, [], check),
  ],
  risks: (before, after) => [
    ...nodeRisks(before, after, []),
    ...riskIf(changed(before.talos, after.talos), "disrupts", ["talos"], NODES_REPLACED),
  ],
  footprint: (spec) => [nodeFootprint(spec)],
});

/** Checks a node pool against the manifest of its cluster. */
export function checkAgainstCluster(pool: Fields, cluster: Fields): Problem[] {
  const [name, clusterName] = [pool, cluster].map((manifest) => String(valueAt(manifest, ["metadata", "name"])));
  const declared = keysOf(valueAt(cluster, ["spec", "nodeGroups"]));
  const group = (declared.length > 0 ? declared : ["md0"]).find((key) => name === `${String(clusterName)}-${key}`);
  const problems: Problem[] = [];
  if (group !== undefined) {
    problems.push(
      errorAt(["metadata", "name"], `${quote(name)} is the cluster's own node group ${group}; choose another name`),
    );
  }
  const versions: readonly unknown[] = VERSIONS_ON_1_6;
  const [own, clusters] = [pool, cluster].map((manifest) => valueAt(manifest, ["spec", "version"]));
  if (versions.includes(clusters) && versions.indexOf(own) > versions.indexOf(clusters)) {
    problems.push(
      errorAt(["spec", "version"], `${quote(own)} is newer than the cluster's ${quote(clusters)}; leave it out`),
    );
  }
  return problems;
}
