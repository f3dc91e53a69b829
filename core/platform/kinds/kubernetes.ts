import { defineKind, type Kind } from "../kind";
import { podSize, replicated, sizeOf } from "../sizing/sizes";
import { groupsOf, withMd0 } from "./kubernetes/md0";
import { nodeFootprint } from "./kubernetes/node-rules";
import { gatewayLoss, risks } from "./kubernetes/risks";
import { rules } from "./kubernetes/rules";
import { schema } from "./kubernetes/schema";
import { IS_PUBLIC } from "./common/tunnels";

/** The containers of the autoscaler, the CSI driver and the cloud controller. */
const CONTROLLERS = replicated(9, sizeOf(0.512, 0.5));

export const kubernetes: Kind<typeof schema, "Kubernetes"> = defineKind({
  kind: "Kubernetes",
  plural: "kuberneteses",
  prefix: "kubernetes-",
  schema,
  merged: withMd0,
  takesNull: [
    ...["host", "addons.ingressNginx.hosts", "images.waitForKubeconfig", "images.kubectl", "images.talosCsrSigner"],
    ...["controlPlane.apiServer.extraArgs", "controlPlane.apiServer.extraVolumes"],
    ...["controlPlane.apiServer.extraVolumeMounts", "oidc.customConfig", "oidc.customConfig.config"],
    ...["oidc.customConfig.secretRef", "oidc.customConfig.secretRef.name", "oidc.users"],
  ],
  nameLimits: [
    {
      longest: 32,
      consequence: "the releases that the chart installs in the cluster cannot be labelled",
      isCertain: true,
    },
    { longest: 29, consequence: "the Job that lets nodes join cannot be created", isCertain: true, since: "1.6" },
    { longest: 27, consequence: "the release of the Prometheus CRDs cannot be labelled" },
    {
      longest: 21,
      consequence: "the release of the metrics operator cannot be labelled",
      only: { wording: "with monitoringAgents", applies: ({ addons }) => addons.monitoringAgents.enabled },
    },
  ],
  rules,
  data: "the cluster, its nodes and its workloads' persistent volumes",
  losses: [gatewayLoss],
  risks,
  footprint: (spec) => {
    const { replicas, apiServer, controllerManager, scheduler, konnectivity } = spec.controlPlane;
    return [
      ...[apiServer, controllerManager, scheduler, konnectivity.server].map((pod) =>
        replicated(replicas, podSize(pod)),
      ),
      CONTROLLERS,
      ...Object.values(groupsOf(spec)).map(nodeFootprint),
    ];
  },
  services: ({ release }) => ({ primary: { name: release, port: 6443 } }),
  secrets: ({ release, spec }) => ({
    credentials: {
      name: `${release}-admin-kubeconfig`,
      keys: ["admin.conf", "super-admin.conf", "admin.svc", "super-admin.svc"],
    },
    oidc: {
      name: `${release}-oidc-kubeconfig`,
      keys: spec.oidc.mode === "System" ? ["kubeconfig"] : [],
      tenantSecretsOnly: true,
    },
  }),
  secretsFilled: "the platform fills the Secret once the cluster's control plane runs",
  health: () => ({
    pods: "required",
    whenUnmonitored: "the cluster has no control plane, as happens while the tenant has no etcd",
  }),
  noTunnel: () => IS_PUBLIC,
});
