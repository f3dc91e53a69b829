// Generated from core/platform/kinds/ by scripts/fields.ts. Do not edit.

import type { IResolvable } from "cdktf";
import type { Preset } from "../../../core/platform/sizing/sizes";
import type { InstanceType } from "../../../core/platform/sizing/instance-types";
import type { Secret } from "../../secret";

/** The fields of the spec of a Kubernetes. */
export type KubernetesFields = {
  /** Minor version. Raise it one step at a time; it cannot be lowered. @default "v1.35" */
  readonly version?: "1.30" | "1.31" | "1.32" | "1.33" | "1.34" | "1.35" | "v1.30" | "v1.31" | "v1.32" | "v1.33" | "v1.34" | "v1.35" | `1.30.${number}` | `1.31.${number}` | `1.32.${number}` | `1.33.${number}` | `1.34.${number}` | `1.35.${number}` | `v1.30.${number}` | `v1.31.${number}` | `v1.32.${number}` | `v1.33.${number}` | `v1.34.${number}` | `v1.35.${number}` | IResolvable;
  /** Host name of the API; when empty, `kubernetes-<name>` under the tenant's host. @default "" */
  readonly host?: string | IResolvable;
  /** Storage class behind the workloads' volumes. On 1.6 also the default for the nodes' disks. @default "replicated" */
  readonly storageClass?: string | IResolvable;
  /** Groups of worker nodes by name. With none, the chart makes `md0`: up to 10 `u1.medium` nodes with the role `ingress-nginx`. Up to 1.5 it always adds that group, and a declared `md0` inherits what it leaves out. @default {} */
  readonly nodeGroups?: Readonly<Record<string, KubernetesNodeGroup>>;
  /** What the platform installs in the cluster. @default {} */
  readonly addons?: KubernetesAddons;
  /** The control plane, which runs as pods in the tenant. It needs etcd in the tenant or one of its ancestors. @default {} */
  readonly controlPlane?: KubernetesControlPlane;
  /** Replacements for the chart's helper images, for clouds without internet access. @default {} */
  readonly images?: KubernetesImages;
  /** The nodes' operating system. Any change replaces every node. @default {} @since Cozystack 1.6 */
  readonly talos?: KubernetesTalos;
  /** When unhealthy nodes are replaced. @default {} @since Cozystack 1.6 */
  readonly nodeHealthCheck?: KubernetesNodeHealthCheck;
  /** Signing in to the cluster with OIDC. @default {} @since Cozystack 1.6 */
  readonly oidc?: KubernetesOidc;
};

/** One entry of `nodeGroups`. Groups of worker nodes by name. With none, the chart makes `md0`: up to 10 `u1.medium` nodes with the role `ingress-nginx`. Up to 1.5 it always adds that group, and a declared `md0` inherits what it leaves out. */
export type KubernetesNodeGroup = {
  /** Each becomes a label under `node-role.kubernetes.io/`. The ingress controller runs on `ingress-nginx` nodes. @default [] */
  readonly roles?: readonly (string | IResolvable)[] | IResolvable;
  /** A size of your own, in place of the instance type. Set both keys or neither. @default {} */
  readonly resources?: KubernetesNodeGroupResources;
  /** GPUs to pass through to each node. @default [] */
  readonly gpus?: readonly KubernetesNodeGroupGpu[] | IResolvable;
  /** What each node keeps back from its pods. @default {} */
  readonly kubelet?: KubernetesNodeGroupKubelet;
  /** Fewest nodes that the autoscaler keeps. @default 0 */
  readonly minReplicas?: number | IResolvable;
  /** Most nodes that the autoscaler starts. @default 10 */
  readonly maxReplicas?: number | IResolvable;
  /** CPUs and memory of each node, by name. Changing it replaces the nodes. @default "u1.medium" */
  readonly instanceType?: (string & {}) | InstanceType | IResolvable;
  /** Size of each node's disk. Changing it replaces the nodes. @default "20Gi" */
  readonly diskSize?: number | string | IResolvable;
  /** Storage class of the nodes' disks. When left out, the cluster's on 1.6, and the cloud's default before. @default not set */
  readonly storageClass?: string | IResolvable;
  /** Overrides `nodeHealthCheck.maxUnhealthy` for this group. @default not set @since Cozystack 1.6 */
  readonly maxUnhealthy?: string | IResolvable;
  /** Overrides `nodeHealthCheck.nodeStartupTimeout` for this group. @default not set @since Cozystack 1.6 */
  readonly nodeStartupTimeout?: string | IResolvable;
};

/** What the platform installs in the cluster. */
export type KubernetesAddons = {
  /** cert-manager, which issues certificates. @default {} */
  readonly certManager?: KubernetesAddonsCertManager;
  /** Cilium, the cluster's network. Always installed. @default {} */
  readonly cilium?: KubernetesAddonsCilium;
  /** CoreDNS. Always installed. @default {} */
  readonly coredns?: KubernetesAddonsCoredns;
  /** Flux. Cozystack drops this addon after 1.6. @default {} */
  readonly fluxcd?: KubernetesAddonsFluxcd;
  /** The Gateway API's CRDs. @default {} */
  readonly gatewayAPI?: KubernetesAddonsGatewayAPI;
  /** NVIDIA's GPU operator. @default {} */
  readonly gpuOperator?: KubernetesAddonsGpuOperator;
  /** HAMi, which shares a GPU between pods. Needs `gpuOperator`. @default {} */
  readonly hami?: KubernetesAddonsHami;
  /** The NGINX ingress controller. It runs on the nodes that have the role `ingress-nginx`. @default {} */
  readonly ingressNginx?: KubernetesAddonsIngressNginx;
  /** Agents that send metrics and logs to the tenant's monitoring. @default {} */
  readonly monitoringAgents?: KubernetesAddonsMonitoringAgents;
  /** Lets pods reach the cluster's own ingress hosts. Needs `ingressNginx`. @default {} */
  readonly ouroboros?: KubernetesAddonsOuroboros;
  /** Velero, which backs up the cluster's objects. @default {} */
  readonly velero?: KubernetesAddonsVelero;
  /** The vertical pod autoscaler, which comes with `monitoringAgents`. @default {} */
  readonly verticalPodAutoscaler?: KubernetesAddonsVerticalPodAutoscaler;
};

/** The control plane, which runs as pods in the tenant. It needs etcd in the tenant or one of its ancestors. */
export type KubernetesControlPlane = {
  /** Copies of each control-plane component. @default 2 */
  readonly replicas?: number | IResolvable;
  /** The API server. @default {} */
  readonly apiServer?: KubernetesControlPlaneApiServer;
  /** The controller manager. @default {} */
  readonly controllerManager?: KubernetesControlPlaneControllerManager;
  /** The scheduler. @default {} */
  readonly scheduler?: KubernetesControlPlaneScheduler;
  /** The tunnel from the control plane to the nodes. @default {} */
  readonly konnectivity?: KubernetesControlPlaneKonnectivity;
};

/** Replacements for the chart's helper images, for clouds without internet access. */
export type KubernetesImages = {
  /** The image that waits for the kubeconfig; the chart's own when empty. @default "" */
  readonly waitForKubeconfig?: string | IResolvable;
  /** The image that runs kubectl; the chart's own when empty. @default "" @since Cozystack 1.6 */
  readonly kubectl?: string | IResolvable;
  /** The image that signs the nodes' Talos certificates; the chart's own when empty. @default "" @since Cozystack 1.6 */
  readonly talosCsrSigner?: string | IResolvable;
};

/** The nodes' operating system. Any change replaces every node. */
export type KubernetesTalos = {
  /** Talos release of the nodes. @default "v1.13.6" */
  readonly version?: string | IResolvable;
  /** The image factory's ID for the set of system extensions. @default "ce4c980550dd2ab1b17bbf2b08801c7eb59418eafe8f279833297925d67c7515" */
  readonly schematicID?: string | IResolvable;
  /** The image factory that serves the nodes' disk image. @default "https://factory.talos.dev" */
  readonly imageFactoryURL?: string | IResolvable;
  /** Repository of the Talos installer image. @default "factory.talos.dev/installer" */
  readonly installerRepository?: string | IResolvable;
};

/** When unhealthy nodes are replaced. */
export type KubernetesNodeHealthCheck = {
  /** Replacing stops while more nodes of a group than this are unhealthy: a count or a percentage, as text. @default "50%" */
  readonly maxUnhealthy?: string | IResolvable;
  /** How long a new node may take to join. @default "10m" */
  readonly nodeStartupTimeout?: string | IResolvable;
};

/** Signing in to the cluster with OIDC. */
export type KubernetesOidc = {
  /** `System` trusts the cloud's own sign-in, and `CustomConfig` an issuer of yours. @default "None" */
  readonly mode?: "CustomConfig" | "None" | "System" | IResolvable;
  /** The API server's AuthenticationConfiguration, for `CustomConfig`. Set exactly one of its keys. @default {} */
  readonly customConfig?: KubernetesOidcCustomConfig;
  /** Who gets a role in the cluster. @default [] */
  readonly users?: readonly KubernetesOidcUser[] | IResolvable;
};

/** A size of your own, in place of the instance type. Set both keys or neither. */
export type KubernetesNodeGroupResources = {
  /** Whole CPUs of each node. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory of each node, such as `"8Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** One entry of `gpus`. GPUs to pass through to each node. */
export type KubernetesNodeGroupGpu = {
  /** The device's resource name, such as `nvidia.com/AD102GL_L40S`. */
  readonly name: string | IResolvable;
};

/** What each node keeps back from its pods. */
export type KubernetesNodeGroupKubelet = {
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

/** cert-manager, which issues certificates. */
export type KubernetesAddonsCertManager = {
  /** Installs it in the cluster. Switching it off uninstalls it, possibly with its CRDs and their objects. @default false */
  readonly enabled?: boolean | IResolvable;
  /** Helm values laid over the platform's own. @default {} */
  readonly valuesOverride?: Readonly<Record<string, unknown>>;
};

/** Cilium, the cluster's network. Always installed. */
export type KubernetesAddonsCilium = {
  /** Helm values laid over the platform's own. @default {} */
  readonly valuesOverride?: Readonly<Record<string, unknown>>;
};

/** CoreDNS. Always installed. */
export type KubernetesAddonsCoredns = {
  /** Helm values laid over the platform's own. @default {} */
  readonly valuesOverride?: Readonly<Record<string, unknown>>;
};

/** Flux. Cozystack drops this addon after 1.6. */
export type KubernetesAddonsFluxcd = {
  /** Installs it in the cluster. Switching it off uninstalls it, possibly with its CRDs and their objects. @default false */
  readonly enabled?: boolean | IResolvable;
  /** Helm values laid over the platform's own. @default {} */
  readonly valuesOverride?: Readonly<Record<string, unknown>>;
};

/** The Gateway API's CRDs. */
export type KubernetesAddonsGatewayAPI = {
  /** Installs them in the cluster. Switching it off deletes them, with every gateway and route. @default false */
  readonly enabled?: boolean | IResolvable;
};

/** NVIDIA's GPU operator. */
export type KubernetesAddonsGpuOperator = {
  /** Installs it in the cluster. Switching it off uninstalls it, possibly with its CRDs and their objects. @default false */
  readonly enabled?: boolean | IResolvable;
  /** Helm values laid over the platform's own. @default {} */
  readonly valuesOverride?: Readonly<Record<string, unknown>>;
};

/** HAMi, which shares a GPU between pods. Needs `gpuOperator`. */
export type KubernetesAddonsHami = {
  /** Installs it in the cluster. Switching it off uninstalls it, possibly with its CRDs and their objects. @default false */
  readonly enabled?: boolean | IResolvable;
  /** Helm values laid over the platform's own. @default {} */
  readonly valuesOverride?: Readonly<Record<string, unknown>>;
};

/** The NGINX ingress controller. It runs on the nodes that have the role `ingress-nginx`. */
export type KubernetesAddonsIngressNginx = {
  /** Installs it in the cluster. Switching it off uninstalls it, possibly with its CRDs and their objects. @default false */
  readonly enabled?: boolean | IResolvable;
  /** `Proxied` publishes `hosts` through the tenant's ingress; `LoadBalancer` gives the controller an address. @default "Proxied" */
  readonly exposeMethod?: "LoadBalancer" | "Proxied" | IResolvable;
  /** The host names that the tenant's ingress passes on, with `Proxied`. @default [] */
  readonly hosts?: readonly (string | IResolvable)[] | IResolvable;
  /** Helm values laid over the platform's own. @default {} */
  readonly valuesOverride?: Readonly<Record<string, unknown>>;
};

/** Agents that send metrics and logs to the tenant's monitoring. */
export type KubernetesAddonsMonitoringAgents = {
  /** Installs it in the cluster. Switching it off uninstalls it, possibly with its CRDs and their objects. @default false */
  readonly enabled?: boolean | IResolvable;
  /** Never read by the chart. @default {} */
  readonly valuesOverride?: Readonly<Record<string, unknown>>;
};

/** Lets pods reach the cluster's own ingress hosts. Needs `ingressNginx`. */
export type KubernetesAddonsOuroboros = {
  /** Installs it in the cluster. Switching it off uninstalls it, possibly with its CRDs and their objects. @default false */
  readonly enabled?: boolean | IResolvable;
  /** Helm values laid over the platform's own. @default {} */
  readonly valuesOverride?: Readonly<Record<string, unknown>>;
};

/** Velero, which backs up the cluster's objects. */
export type KubernetesAddonsVelero = {
  /** Installs it in the cluster. Switching it off uninstalls it, possibly with its CRDs and their objects. @default false */
  readonly enabled?: boolean | IResolvable;
  /** Helm values laid over the platform's own. @default {} */
  readonly valuesOverride?: Readonly<Record<string, unknown>>;
};

/** The vertical pod autoscaler, which comes with `monitoringAgents`. */
export type KubernetesAddonsVerticalPodAutoscaler = {
  /** Helm values laid over the platform's own. @default {} */
  readonly valuesOverride?: Readonly<Record<string, unknown>>;
};

/** The API server. */
export type KubernetesControlPlaneApiServer = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: KubernetesControlPlaneApiServerResources;
  /** CPU and memory limits of each pod, by name. @default "c1.medium" */
  readonly resourcesPreset?: Preset | IResolvable;
  /** More command-line flags, each as `--name=value`. @default [] @since Cozystack 1.6 */
  readonly extraArgs?: readonly (string | IResolvable)[] | IResolvable;
  /** More pod volumes, each with a `name` and one `configMap` or `secret`. @default [] @since Cozystack 1.6 */
  readonly extraVolumes?: readonly (Readonly<Record<string, unknown>>)[] | IResolvable;
  /** Where to mount `extraVolumes`, each with a `name` and a `mountPath`. @default [] @since Cozystack 1.6 */
  readonly extraVolumeMounts?: readonly (Readonly<Record<string, unknown>>)[] | IResolvable;
};

/** The controller manager. */
export type KubernetesControlPlaneControllerManager = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: KubernetesControlPlaneControllerManagerResources;
  /** CPU and memory limits of each pod, by name. @default "t1.micro" */
  readonly resourcesPreset?: Preset | IResolvable;
};

/** The scheduler. */
export type KubernetesControlPlaneScheduler = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: KubernetesControlPlaneSchedulerResources;
  /** CPU and memory limits of each pod, by name. @default "t1.micro" */
  readonly resourcesPreset?: Preset | IResolvable;
};

/** The tunnel from the control plane to the nodes. */
export type KubernetesControlPlaneKonnectivity = {
  /** Its end in the control plane. @default {} */
  readonly server?: KubernetesControlPlaneKonnectivityServer;
};

/** The API server's AuthenticationConfiguration, for `CustomConfig`. Set exactly one of its keys. */
export type KubernetesOidcCustomConfig = {
  /** The configuration as YAML text. @default "" */
  readonly config?: Secret | string | IResolvable;
  /** A Secret that has it under `config.yaml`. Tenants cannot create Secrets. @default {} */
  readonly secretRef?: KubernetesOidcCustomConfigSecretRef;
};

/** One entry of `users`. Who gets a role in the cluster. */
export type KubernetesOidcUser = {
  /** The `email` claim of the user's token. */
  readonly email: string | IResolvable;
  /** `admin` is cluster-admin, and `view` may only read. */
  readonly role: "admin" | "view" | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type KubernetesControlPlaneApiServerResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type KubernetesControlPlaneControllerManagerResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type KubernetesControlPlaneSchedulerResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};

/** Its end in the control plane. */
export type KubernetesControlPlaneKonnectivityServer = {
  /** Limits of each pod, overriding the preset key by key. @default {} */
  readonly resources?: KubernetesControlPlaneKonnectivityServerResources;
  /** CPU and memory limits of each pod, by name. @default "t1.micro" */
  readonly resourcesPreset?: Preset | IResolvable;
};

/** A Secret that has it under `config.yaml`. Tenants cannot create Secrets. */
export type KubernetesOidcCustomConfigSecretRef = {
  /** Name of the Secret. @default "" */
  readonly name?: string | IResolvable;
};

/** Limits of each pod, overriding the preset key by key. */
export type KubernetesControlPlaneKonnectivityServerResources = {
  /** CPU limit of each pod, such as `2` or `"500m"`. @default not set */
  readonly cpu?: number | string | IResolvable;
  /** Memory limit of each pod, such as `"2Gi"`. @default not set */
  readonly memory?: number | string | IResolvable;
};
