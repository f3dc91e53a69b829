import { childOf, isFields, valueAt } from "../../basics/values";
import { conditionOf, type LiveObject } from "../../kubernetes/live-object";
import type { Readiness } from "../../kubernetes/readiness";

// Checks the nodes of a managed cluster. Old machines satisfy its monitors, so only the nodes prove an upgrade.

/** Kubernetes cuts the prefix of a generated name to this length. */
const LONGEST_NAME_PREFIX = 58;

export interface NodeGroup {
  /** How the names of its nodes start. */
  readonly prefix: string;
  readonly minReplicas: number;
}

/** A `Kubernetes` or `KubernetesNodes` object. */
export type NodeOwner = Pick<LiveObject, "kind" | "metadata" | "spec">;

export function hasNodes(kind: string): boolean {
  return kind === "Kubernetes" || kind === "KubernetesNodes";
}

/** The managed cluster that the object's nodes join. */
export function clusterOf({ kind, metadata, spec }: NodeOwner): string {
  return kind === "Kubernetes" ? metadata.name : String(spec?.cluster);
}

/** An object's node groups. A cluster may have the chart's `md0` without declaring it. A pool is a single group. */
export function nodeGroupsOf({ kind, metadata: { name }, spec }: NodeOwner): NodeGroup[] {
  const group = (fullName: string, settings: unknown): NodeGroup => ({
    prefix: `kubernetes-${fullName}-`,
    minReplicas: Number(childOf(settings, "minReplicas") ?? 0),
  });
  if (kind !== "Kubernetes") return [group(name, spec)];
  const declared = isFields(spec?.nodeGroups) ? spec.nodeGroups : {};
  return Object.entries({ md0: {}, ...declared }).map(([key, settings]) => group(`${name}-${key}`, settings));
}

/**
 * Whether a node is in a group. Nodes are named `<prefix><set>-<machine>`, so a third part means a longer group name.
 */
function isIn({ prefix }: NodeGroup, { metadata: { name } }: LiveObject): boolean {
  return name.startsWith(prefix.slice(0, LONGEST_NAME_PREFIX)) && name.slice(prefix.length).split("-").length <= 2;
}

/** Whether the object's own nodes are all there, ready, and of the version in its spec. */
export function readinessOfNodes(object: NodeOwner, clusterNodes: readonly LiveObject[]): Readiness {
  const version = String(object.spec?.version);
  const groups = nodeGroupsOf(object).map((group) => ({
    ...group,
    nodes: clusterNodes.filter((node) => isIn(group, node)),
  }));
  const troubles = groups.flatMap(({ prefix, minReplicas, nodes }) => [
    ...nodes.flatMap((node) => nodeTrouble(node, version) ?? []),
    ...(nodes.length < minReplicas ? [`${prefix.slice(0, -1)} has ${nodes.length} of ${minReplicas} nodes`] : []),
  ]);
  const [first] = troubles;
  if (first === undefined) return { ready: true, message: `its nodes run ${version}` };
  const more = troubles.length > 1 ? ` (and ${troubles.length - 1} more)` : "";
  return { ready: false, message: `its nodes do not all run ${version} yet: ${first}${more}` };
}

function nodeTrouble(node: LiveObject, version: string): string | undefined {
  const running = String(valueAt(node, ["status", "nodeInfo", "kubeletVersion"]));
  if (!`${running}.`.startsWith(`${version}.`)) return `${node.metadata.name} runs ${running}`;
  return conditionOf(node, "Ready")?.status === "True" ? undefined : `${node.metadata.name} is not ready`;
}
