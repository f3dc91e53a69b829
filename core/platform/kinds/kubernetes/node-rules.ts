import { instanceSize } from "../../sizing/instance-types";
import type { Check } from "../../kind";
import { formatMemory, GIBIBYTE, MEBIBYTE, parseQuantity } from "../../../basics/quantity";
import type { Risk } from "../../risk";
import { type Footprint, NO_SIZE, replicated, type Size } from "../../sizing/sizes";
import type { Path } from "../../../basics/values";
import { countOf, quote } from "../../../basics/wording";
import { changed, riskIf } from "../common/edits";
import { checkInstanceType } from "../machines/rules";
import type { Nodes } from "./nodes";

type NodeRule = (nodes: Nodes, path: Path, check: Check) => void;

const hasOwnSize = ({ resources }: Nodes): boolean => Object.hasOwn(resources, "memory");

function nodeSize(nodes: Nodes): Size | undefined {
  if (!hasOwnSize(nodes)) return instanceSize(nodes.instanceType);
  return { cpu: parseQuantity(nodes.resources.cpu) ?? 1, memory: parseQuantity(nodes.resources.memory) ?? 0 };
}

const bounds: NodeRule = ({ minReplicas, maxReplicas }, path, check) => {
  if (minReplicas <= maxReplicas) return;
  check.error(
    [...path, "minReplicas"],
    `${minReplicas} is above maxReplicas (${maxReplicas}); lower it, or raise maxReplicas`,
  );
};

const size: NodeRule = (nodes, path, check) => {
  const hasCpu = Object.hasOwn(nodes.resources, "cpu");
  if (hasCpu !== hasOwnSize(nodes) && (hasCpu || nodes.instanceType !== "")) {
    check.error([...path, "resources"], `has only ${hasCpu ? "cpu" : "memory"}; set both cpu and memory, or neither`);
  } else if (!hasOwnSize(nodes)) {
    const typePath = [...path, "instanceType"];
    if (nodes.instanceType !== "") checkInstanceType(check, typePath, nodes.instanceType);
    else check.error(typePath, "is empty, so the nodes have no size; name a type, or set resources");
  } else if (check.isChosen([...path, "instanceType"])) {
    check.warn("no-effect", [...path, "instanceType"], 'is not read when resources is set; write instanceType: ""');
  }
};

const MEMORY_KEYS = ["systemReservedMemory", "kubeReservedMemory"] as const;
const CPU_KEYS = ["systemReservedCpu", "kubeReservedCpu"] as const;

const positiveReservations: NodeRule = ({ kubelet }, path, check) =>
  check.each([...MEMORY_KEYS, ...CPU_KEYS], (key) => {
    if (parseQuantity(kubelet[key]) !== 0) return;
    check.error(
      [...path, "kubelet", key],
      `${quote(kubelet[key])} is refused; reserve more than zero, or leave it out`,
    );
  });

interface Threshold {
  readonly text: string;
  readonly isPercentage: boolean;
  readonly amount: number;
}

function thresholdsOf({ kubelet }: Nodes): Record<"evictionHardMemory" | "evictionSoftMemory", Threshold> {
  const parse = (text: string): Threshold => ({
    text,
    isPercentage: text.endsWith("%"),
    amount: parseQuantity(text.replace(/%$/, "")) ?? 0,
  });
  return {
    evictionHardMemory: parse(kubelet.evictionHardMemory || "7%"),
    evictionSoftMemory: parse(kubelet.evictionSoftMemory || "10%"),
  };
}

const eviction: NodeRule = (nodes, path, check) => {
  const thresholds = thresholdsOf(nodes);
  for (const [key, { text, isPercentage, amount }] of Object.entries(thresholds)) {
    if (!isPercentage || (amount > 0 && amount <= 100)) continue;
    check.error([...path, "kubelet", key], `${quote(text)} is out of range; use more than 0% and at most 100%`);
    return;
  }
  const { evictionHardMemory: hard, evictionSoftMemory: soft } = thresholds;
  const isMixed = hard.isPercentage !== soft.isPercentage;
  if (!isMixed && hard.amount < soft.amount) return;
  const blamed = hard.text === "7%" ? "evictionSoftMemory" : "evictionHardMemory";
  const remedy = isMixed
    ? "write both as percentages or both as quantities"
    : "keep the hard threshold below the soft threshold";
  check.error(
    [...path, "kubelet", blamed],
    `the hard threshold is ${quote(hard.text)} and the soft one ${quote(soft.text)}; ${remedy}`,
  );
};

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** The field to report: the largest reservation that the user wrote, or else the node's size. */
function blame(nodes: Nodes, keys: readonly (keyof Nodes["kubelet"])[], sizeKey: "cpu" | "memory"): Path {
  const amount = (key: keyof Nodes["kubelet"]): number => parseQuantity(nodes.kubelet[key]) ?? 0;
  const [largest] = keys.filter((key) => amount(key) > 0).toSorted((a, b) => amount(b) - amount(a));
  if (largest) return ["kubelet", largest];
  return hasOwnSize(nodes) ? ["resources", sizeKey] : ["instanceType"];
}

const LARGER_NODE = "choose a larger node, or reserve less under kubelet";

const memoryLeft: NodeRule = (nodes, path, check) => {
  const memory = nodeSize(nodes)?.memory;
  if (memory === undefined) return;
  const fallback = clamp(Math.floor(memory / 20 / MEBIBYTE) * MEBIBYTE, 256 * MEBIBYTE, GIBIBYTE);
  const hard = thresholdsOf(nodes).evictionHardMemory;
  const reserved = MEMORY_KEYS.reduce(
    (sum, key) => sum + (parseQuantity(nodes.kubelet[key]) ?? fallback),
    hard.isPercentage ? (memory * hard.amount) / 100 : hard.amount,
  );
  if (reserved < memory) return;
  check.error(
    [...path, ...blame(nodes, [...MEMORY_KEYS, "evictionHardMemory"], "memory")],
    `the kubelet reserves ${formatMemory(reserved)} of a node with ${formatMemory(memory)}; ${LARGER_NODE}`,
  );
};

const cpuLeft: NodeRule = (nodes, path, check) => {
  const cpu = nodeSize(nodes)?.cpu;
  if (cpu === undefined) return;
  const millicores = CPU_KEYS.reduce(
    (sum, key) => sum + Math.round(1000 * (parseQuantity(nodes.kubelet[key]) ?? clamp(cpu / 20, 0.05, 0.5))),
    0,
  );
  if (millicores < cpu * 1000) return;
  check.error(
    [...path, ...blame(nodes, CPU_KEYS, "cpu")],
    `the kubelet reserves ${millicores}m of a node with ${countOf(cpu, "CPU")}; ${LARGER_NODE}`,
  );
};

export function checkNodes(nodes: Nodes, path: Path, check: Check): void {
  check.each([bounds, size, positiveReservations, eviction, memoryLeft, cpuLeft], (rule) => rule(nodes, path, check));
}

export const NODES_REPLACED = "every node is replaced, and data on the nodes' own disks is lost";

export function nodeRisks(before: Nodes, after: Nodes, path: Path): Risk[] {
  const message = `${NODES_REPLACED}; up to ${countOf(after.maxReplicas, "extra machine")} run meanwhile`;
  // The instance type is ignored if the group sets its own `resources`.
  const keys = [
    ...(hasOwnSize(after) ? [] : ["instanceType" as const]),
    "resources",
    "diskSize",
    "storageClass",
    "gpus",
    "roles",
  ] as const;
  return keys.flatMap((key) =>
    riskIf(changed(before[key] ?? "", after[key] ?? ""), "disrupts", [...path, key], message),
  );
}

/** Counts the nodes that always run. The autoscaler may add more. */
export function nodeFootprint(nodes: Nodes): Footprint {
  return replicated(nodes.minReplicas, nodeSize(nodes) ?? NO_SIZE, nodes.diskSize);
}
