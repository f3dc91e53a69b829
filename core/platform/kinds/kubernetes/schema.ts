import { z } from "zod";
import { withFacts } from "../../schema/facts";
import { freeMap, integer, list, map, object, section, text } from "../../schema/types";
import { podFields, version } from "../common";
import { textBlock } from "../common/block";
import { changed, risky } from "../common/edits";
import { CONVERT } from "../common/rules";
import { DNS_LABEL, DNS_NAME, NO_SPACE, NOT_EMPTY, THROUGH_YAML, UNQUOTED_NAME } from "../common/text";
import { addons } from "./addons";
import { duration, image, maxUnhealthy, nodeFields, sizeFields, talos, VERSIONS_ON_1_6 } from "./nodes";

const SINCE_1_6 = { since: "1.6" } as const;
const SENT = { sent: "required" } as const;

const nodeGroup = object(nodeFields, {
  /** Fewest nodes that the autoscaler keeps. */
  minReplicas: withFacts(sizeFields.minReplicas, SENT),
  /** Most nodes that the autoscaler starts. */
  maxReplicas: withFacts(sizeFields.maxReplicas, SENT),
  /** CPUs and memory of each node, by name. Changing it replaces the nodes. */
  instanceType: withFacts(sizeFields.instanceType, SENT),
  /** Size of each node's disk. Changing it replaces the nodes. */
  diskSize: withFacts(sizeFields.diskSize, SENT),
  /** Storage class of the nodes' disks. When left out, the cluster's on 1.6, and the cloud's default before. */
  storageClass: text(DNS_NAME).optional(),
  /** Overrides `nodeHealthCheck.maxUnhealthy` for this group. */
  maxUnhealthy: withFacts(maxUnhealthy, SINCE_1_6).optional(),
  /** Overrides `nodeHealthCheck.nodeStartupTimeout` for this group. */
  nodeStartupTimeout: withFacts(duration, SINCE_1_6).optional(),
});

const component = section(podFields("t1.micro"));

const controlPlane = section({
  /** Copies of each control-plane component. */
  replicas: integer(1).default(2),
  /** The API server. */
  apiServer: section(podFields("c1.medium"), {
    /** More command-line flags, each as `--name=value`. */
    extraArgs: withFacts(list(text(THROUGH_YAML)), SINCE_1_6),
    /** More pod volumes, each with a `name` and one `configMap` or `secret`. */
    extraVolumes: withFacts(list(freeMap()), SINCE_1_6),
    /** Where to mount `extraVolumes`, each with a `name` and a `mountPath`. */
    extraVolumeMounts: withFacts(list(freeMap()), SINCE_1_6),
  }),
  /** The controller manager. */
  controllerManager: component,
  /** The scheduler. */
  scheduler: component,
  /** The tunnel from the control plane to the nodes. */
  konnectivity: section({
    /** Its end in the control plane. */
    server: component,
  }),
});

const oidc = section({
  /** `System` trusts the cloud's own sign-in, and `CustomConfig` an issuer of yours. */
  mode: z.enum(["None", "System", "CustomConfig"]).default("None"),
  /** The API server's AuthenticationConfiguration, for `CustomConfig`. Set exactly one of its keys. */
  customConfig: section({
    /** The configuration as YAML text. */
    config: textBlock.default(""),
    /** A Secret that has it under `config.yaml`. Tenants cannot create Secrets. */
    secretRef: section({
      /** Name of the Secret. */
      name: text(...UNQUOTED_NAME).default(""),
    }),
  }),
  /** Who gets a role in the cluster. */
  users: list(
    object({
      /** The `email` claim of the user's token. */
      email: text(NOT_EMPTY, NO_SPACE),
      /** `admin` is cluster-admin, and `view` may only read. */
      role: z.enum(["admin", "view"]),
    }),
  ),
});

export const schema = object({
  /** Minor version. Raise it one step at a time; it cannot be lowered. */
  version: withFacts(
    version(["v1.30", ...VERSIONS_ON_1_6], "v1.35", "the control plane and then every node is replaced", {
      isStepwise: true,
    }),
    { choicesOn: { "1.6": VERSIONS_ON_1_6 } },
  ),
  /** Host name of the API; when empty, `kubernetes-<name>` under the tenant's host. */
  host: risky(text(DNS_NAME), changed, "disrupts", "the address in issued kubeconfigs goes stale").default(""),
  /** Storage class behind the workloads' volumes. On 1.6 also the default for the nodes' disks. */
  storageClass: text(...UNQUOTED_NAME).default("replicated"),
  /**
   * Groups of worker nodes by name. With none, the chart makes `md0`: up to 10 `u1.medium` nodes with the role
   * `ingress-nginx`. Up to 1.5 it always adds that group, and a declared `md0` inherits what it leaves out.
   */
  nodeGroups: map(
    withFacts(nodeGroup, { hints: { ephemeralStorage: `it is called diskSize since 1.4; rename it (${CONVERT})` } }),
    ...DNS_LABEL,
  ),
  /** What the platform installs in the cluster. */
  addons,
  /** The control plane, which runs as pods in the tenant. It needs etcd in the tenant or one of its ancestors. */
  controlPlane,
  /** Replacements for the chart's helper images, for clouds without internet access. */
  images: section({
    /** The image that waits for the kubeconfig; the chart's own when empty. */
    waitForKubeconfig: image,
    /** The image that runs kubectl; the chart's own when empty. */
    kubectl: withFacts(image, SINCE_1_6),
    /** The image that signs the nodes' Talos certificates; the chart's own when empty. */
    talosCsrSigner: withFacts(image, SINCE_1_6),
  }),
  /** The nodes' operating system. Any change replaces every node. */
  talos: withFacts(talos, SINCE_1_6),
  /** When unhealthy nodes are replaced. */
  nodeHealthCheck: withFacts(
    section({
      /** Replacing stops while more nodes of a group than this are unhealthy: a count or a percentage, as text. */
      maxUnhealthy: maxUnhealthy.default("50%"),
      /** How long a new node may take to join. */
      nodeStartupTimeout: duration.default("10m"),
    }),
    SINCE_1_6,
  ),
  /** Signing in to the cluster with OIDC. */
  oidc: withFacts(oidc, SINCE_1_6),
});

export type KubernetesSpec = z.output<typeof schema>;
