// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { InstanceType } from "../../../core/platform/sizing/instance-types";

/** The fields of the spec of a KubernetesNodes. */
export type KubernetesNodesFields = {
  /** Fewest nodes that the autoscaler keeps. @default 0 */
  readonly minReplicas?: number | IResolvable;
  /** Most nodes that the autoscaler starts. @default 10 */
  readonly maxReplicas?: number | IResolvable;
  /** CPUs and memory of each node, by name. Changing it replaces the nodes. @default "u1.medium" */
  readonly instanceType?: (string & {}) | InstanceType | IResolvable;
  /** Size of each node's disk. Changing it replaces the nodes. @default "20Gi" */
  readonly diskSize?: number | string | IResolvable;
  /** Each becomes a label under `node-role.kubernetes.io/`. The ingress controller runs on `ingress-nginx` nodes. @default [] */
  readonly roles?: readonly (string | IResolvable)[] | IResolvable;
  /** A size of your own, in place of the instance type. Set both keys or neither. @default {} */
  readonly resources?: KubernetesNodesResources;
  /** GPUs to pass through to each node. @default [] */
  readonly gpus?: readonly KubernetesNodesGpu[] | IResolvable;
  /** What each node keeps back from its pods. @default {} */
  readonly kubelet?: KubernetesNodesKubelet;
  /** Name of the Kubernetes cluster that the nodes join. The object's own name must be `<cluster>-<pool>`. @default "" */
  readonly cluster?: string | IResolvable;
  /** Minor version of the nodes: the cluster's version, or older. @default "v1.35" */
  readonly version?: "1.31" | "1.32" | "1.33" | "1.34" | "1.35" | "v1.31" | "v1.32" | "v1.33" | "v1.34" | "v1.35" | `1.31.${number}` | `1.32.${number}` | `1.33.${number}` | `1.34.${number}` | `1.35.${number}` | `v1.31.${number}` | `v1.32.${number}` | `v1.33.${number}` | `v1.34.${number}` | `v1.35.${number}` | IResolvable;
  /** Storage class of the nodes' disks. Changing it replaces the nodes. @default "replicated" */
  readonly storageClass?: string | IResolvable;
  /** Replacing stops while more nodes than this are unhealthy: a count or a percentage, as text. @default "50%" */
  readonly maxUnhealthy?: string | IResolvable;
  /** How long a new node may take to join. @default "10m" */
  readonly nodeStartupTimeout?: string | IResolvable;
  /** The nodes' operating system. Any change replaces every node. @default {} */
  readonly talos?: KubernetesNodesTalos;
  /** Replacements for the chart's helper images, for clouds without internet access. @default {} */
  readonly images?: KubernetesNodesImages;
};

/** A size of your own, in place of the instance type. Set both keys or neither. */
export type KubernetesNodesResources = {
  /** Whole CPUs of each node. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory of each node, such as `"8Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** One entry of `gpus`. GPUs to pass through to each node. */
export type KubernetesNodesGpu = {
  /** The device's resource name, such as `nvidia.com/AD102GL_L40S`. */
  readonly name: string | IResolvable;
};

/** What each node keeps back from its pods. */
export type KubernetesNodesKubelet = {
  /** Memory for the operating system. When left out, 5% of the node's, from 256Mi to 1Gi. @default not set */
  readonly systemReservedMemory?: string | IResolvable;
  /** Memory for the kubelet and the container runtime. When left out, 5% of the node's, from 256Mi to 1Gi. @default not set */
  readonly kubeReservedMemory?: string | IResolvable;
  /** CPU for the operating system. When left out, 5% of the node's, from 50m to 500m. @default not set */
  readonly systemReservedCpu?: string | IResolvable;
  /** CPU for the kubelet and the container runtime. When left out, 5% of the node's, from 50m to 500m. @default not set */
  readonly kubeReservedCpu?: string | IResolvable;
  /** Free memory below which pods are evicted at once. Less than the soft threshold, and in the same form. @default "7%" */
  readonly evictionHardMemory?: string | IResolvable;
  /** Free memory below which pods are evicted after a grace period. @default "10%" */
  readonly evictionSoftMemory?: string | IResolvable;
};

/** The nodes' operating system. Any change replaces every node. */
export type KubernetesNodesTalos = {
  /** Talos release of the nodes. @default "v1.13.6" */
  readonly version?: string | IResolvable;
  /** The image factory's ID for the set of system extensions. @default "ce4c980550dd2ab1b17bbf2b08801c7eb59418eafe8f279833297925d67c7515" */
  readonly schematicID?: string | IResolvable;
  /** The image factory that serves the nodes' disk image. @default "https://factory.talos.dev" */
  readonly imageFactoryURL?: string | IResolvable;
  /** Repository of the Talos installer image. @default "factory.talos.dev/installer" */
  readonly installerRepository?: string | IResolvable;
};

/** Replacements for the chart's helper images, for clouds without internet access. */
export type KubernetesNodesImages = {
  /** The image that runs kubectl; the chart's own when empty. @default "" */
  readonly kubectl?: string | IResolvable;
};
