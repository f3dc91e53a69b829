import type { z } from "zod";
import { withFacts } from "../../schema/facts";
import { bytes, integer, list, section, text, textLike, wholeCount, type Shared } from "../../schema/types";
import { version } from "../common";
import { changed, risky } from "../common/edits";
import { IN_DOUBLE_QUOTES, LABEL_TEXT, NO_SPACE, NOT_EMPTY, PLAIN_YAML } from "../common/text";
import { gpus, instanceType, SIZE_HINTS } from "../machines/fields";

// The fields that a cluster's node groups share with the KubernetesNodes kind.

export const VERSIONS_ON_1_6 = ["v1.31", "v1.32", "v1.33", "v1.34", "v1.35"] as const;

const REPLACED = "every node is replaced";

/** A pool's version. New nodes replace the old nodes, so a pool can move to any version that its cluster accepts. */
export const poolVersion = risky(version(VERSIONS_ON_1_6, "v1.35", REPLACED), changed, "disrupts", REPLACED);

const MEMORY = String.raw`\d+(\.\d+)?([eE][+-]?\d+|[KMGTPE]i|[kMGTPE])?`;

// The chart takes empty text for "not set".
const reservedMemory = textLike(new RegExp(`^(${MEMORY})?$`), 'is not an amount of memory; write one such as "256Mi"');
const reservedCpu = textLike(/^(\d+m|\d+(\.\d+)?)?$/, 'is not an amount of CPU; write one such as "100m"');
const threshold = textLike(
  new RegExp(String.raw`^(${MEMORY}|\d+(\.\d+)?%)?$`),
  'is not a threshold; write one such as "7%" or "500Mi"',
);

export const maxUnhealthy = withFacts(
  textLike(/^\d+%?$/, 'is neither a count nor a percentage; write one such as "2" or "50%"'),
  { mend: (count) => (typeof count === "number" && Number.isInteger(count) && count >= 0 ? String(count) : count) },
);

export const duration = textLike(/^(\d+(\.\d+)?(ns|us|ms|s|m|h))+$/, 'is not a duration; write one such as "10m"');

export const image = text(NO_SPACE, ...IN_DOUBLE_QUOTES).default("");

const size = {
  /** Fewest nodes that the autoscaler keeps. */
  minReplicas: integer(0).default(0),
  /** Most nodes that the autoscaler starts. */
  maxReplicas: integer(0).default(10),
  /** CPUs and memory of each node, by name. Changing it replaces the nodes. */
  instanceType: instanceType.default("u1.medium"),
  /** Size of each node's disk. Changing it replaces the nodes. */
  diskSize: bytes().default("20Gi"),
};

export type SizeFields = Shared<typeof size>;
export const sizeFields: SizeFields = size;

const node = {
  /** Each becomes a label under `node-role.kubernetes.io/`. The ingress controller runs on `ingress-nginx` nodes. */
  roles: list(text(...LABEL_TEXT)),
  /** A size of your own, in place of the instance type. Set both keys or neither. */
  resources: withFacts(
    section({
      /** Whole CPUs of each node. */
      cpu: wholeCount().optional(),
      /** Memory of each node, such as `"8Gi"`. */
      memory: bytes().optional(),
    }),
    { hints: SIZE_HINTS },
  ),
  /** GPUs to pass through to each node. */
  gpus,
  /** What each node keeps back from its pods. */
  kubelet: section({
    /** Memory for the operating system. When left out, 5% of the node's, from 256Mi to 1Gi. */
    systemReservedMemory: reservedMemory.optional(),
    /** Memory for the kubelet and the container runtime. When left out, 5% of the node's, from 256Mi to 1Gi. */
    kubeReservedMemory: reservedMemory.optional(),
    /** CPU for the operating system. When left out, 5% of the node's, from 50m to 500m. */
    systemReservedCpu: reservedCpu.optional(),
    /** CPU for the kubelet and the container runtime. When left out, 5% of the node's, from 50m to 500m. */
    kubeReservedCpu: reservedCpu.optional(),
    /** Free memory below which pods are evicted at once. Less than the soft threshold, and in the same form. */
    evictionHardMemory: threshold.default("7%"),
    /** Free memory below which pods are evicted after a grace period. */
    evictionSoftMemory: threshold.default("10%"),
  }),
};

export type NodeFields = Shared<typeof node>;
export const nodeFields: NodeFields = node;

const pasted = text(NOT_EMPTY, NO_SPACE, ...PLAIN_YAML);

const talosFields = {
  /** Talos release of the nodes. */
  version: textLike(/^v\d+\.\d+\.\d+[\w.-]*$/, 'is not a Talos release; write one such as "v1.13.6"').default(
    "v1.13.6",
  ),
  /** The image factory's ID for the set of system extensions. */
  schematicID: pasted.default("ce4c980550dd2ab1b17bbf2b08801c7eb59418eafe8f279833297925d67c7515"),
  /** The image factory that serves the nodes' disk image. */
  imageFactoryURL: pasted.default("https://factory.talos.dev"),
  /** Repository of the Talos installer image. */
  installerRepository: pasted.default("factory.talos.dev/installer"),
};

export type TalosFields = Shared<typeof talosFields>;

export const talos = section<[TalosFields]>(talosFields);

/** A node group or a KubernetesNodes, with its defaults. */
export type Nodes = z.output<z.ZodObject<SizeFields & NodeFields>> & { readonly storageClass?: string };
