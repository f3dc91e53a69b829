import { z } from "zod";
import { flag, freeForm, list, section, textLike, type Shared } from "../../schema/types";
import { risky, turnedOff } from "../common/edits";
import { DNS_NAME, NOT_AN_ADDRESS } from "../common/text";

const switchable = {
  /** Installs it in the cluster. Switching it off uninstalls it, possibly with its CRDs and their objects. */
  enabled: risky(
    flag(false),
    turnedOff,
    "disrupts",
    "the addon is uninstalled, possibly with its CRDs and their objects",
  ),
};

const tunable = {
  /** Helm values laid over the platform's own. */
  valuesOverride: freeForm(),
};

const optionalAddon = section({ ...switchable, ...tunable });

const host = textLike(
  (name) => name !== "" && !DNS_NAME.forbidden.test(name.replace(/^\*\.(?=.)/, "")),
  'is not a host name; write one such as "app.example.com" or "*.example.com"',
  NOT_AN_ADDRESS,
);

const addonFields = {
  /** cert-manager, which issues certificates. */
  certManager: optionalAddon,
  /** Cilium, the cluster's network. Always installed. */
  cilium: section(tunable),
  /** CoreDNS. Always installed. */
  coredns: section(tunable),
  /** Flux. Cozystack drops this addon after 1.6. */
  fluxcd: optionalAddon,
  /** The Gateway API's CRDs. */
  gatewayAPI: section({
    /** Installs them in the cluster. Switching it off deletes them, with every gateway and route. */
    enabled: flag(false),
  }),
  /** NVIDIA's GPU operator. */
  gpuOperator: optionalAddon,
  /** HAMi, which shares a GPU between pods. Needs `gpuOperator`. */
  hami: optionalAddon,
  /** The NGINX ingress controller. It runs on the nodes that have the role `ingress-nginx`. */
  ingressNginx: section({
    ...switchable,
    /** `Proxied` publishes `hosts` through the tenant's ingress; `LoadBalancer` gives the controller an address. */
    exposeMethod: z.enum(["Proxied", "LoadBalancer"]).default("Proxied"),
    /** The host names that the tenant's ingress passes on, with `Proxied`. */
    hosts: list(host),
    ...tunable,
  }),
  /** Agents that send metrics and logs to the tenant's monitoring. */
  monitoringAgents: section({
    ...switchable,
    /** Never read by the chart. */
    valuesOverride: freeForm(),
  }),
  /** Lets pods reach the cluster's own ingress hosts. Needs `ingressNginx`. */
  ouroboros: optionalAddon,
  /** Velero, which backs up the cluster's objects. */
  velero: optionalAddon,
  /** The vertical pod autoscaler, which comes with `monitoringAgents`. */
  verticalPodAutoscaler: section(tunable),
};

export type AddonFields = Shared<typeof addonFields>;

export const addons = section<[AddonFields]>(addonFields);
