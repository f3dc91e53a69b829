import type { Rule } from "../../kind";
import { atLeast } from "../../releases";
import { valueAt } from "../../../basics/values";
import { quote } from "../../../basics/wording";
import { nameStaysText, pinnedVersion } from "../common/rules";
import { apiServerRules } from "./api-server-rules";
import { groupsOf } from "./md0";
import { checkNodes } from "./node-rules";
import type { KubernetesSpec } from "./schema";

/** A label's 63 characters, less `kubernetes-` and the hyphen between the two names. */
const LONGEST_CLUSTER_AND_GROUP = 51;

const implicitGroup: Rule<KubernetesSpec> = ({ nodeGroups }, check) => {
  const declared = Object.keys(nodeGroups).filter((name) => check.isWritten(["nodeGroups", name]));
  if (declared.includes("md0")) return;
  const md0 = "md0, with up to 10 u1.medium nodes";
  if (check.isWritten(["nodeGroups", "md0"])) {
    const message = `null removes ${md0}, only until the next edit; name one of your groups md0`;
    check.warn("implicit-md0", ["nodeGroups", "md0"], message);
  } else if (declared.length === 0) {
    check.warn("implicit-md0", ["nodeGroups"], `is empty, so the chart makes ${md0}; declare a group`);
  } else if (!atLeast(check.platform, "1.6")) {
    check.warn("implicit-md0", ["nodeGroups"], `up to 1.5 the chart also adds ${md0}; name one of your groups md0`);
  }
};

const groups: readonly Rule<KubernetesSpec>[] = [
  implicitGroup,
  ({ nodeGroups }, check) => check.each(nodeGroups, (group, name) => checkNodes(group, ["nodeGroups", name], check)),
  ({ nodeGroups }, check) => {
    const room = LONGEST_CLUSTER_AND_GROUP - check.name.length;
    for (const name of Object.keys(nodeGroups).filter((key) => key.length > room)) {
      if (!check.isWritten(["nodeGroups", name])) continue;
      const remedy = `keep the two within ${LONGEST_CLUSTER_AND_GROUP} characters`;
      check.error(
        ["nodeGroups", name],
        `${quote(name)} and the cluster's name are too long together for a label; ${remedy}`,
      );
    }
  },
  ({ nodeGroups }, check) => {
    if (atLeast(check.platform, "1.6")) return;
    check.each(nodeGroups, (group, name) => {
      const key = group.minReplicas > 2 ? "minReplicas" : group.maxReplicas < 2 ? "maxReplicas" : undefined;
      if (!key) return;
      const message = `up to 1.5 each deploy sets the group to 2 nodes, not ${group[key]}, until the autoscaler reacts; allow for that`;
      check.warn("initial-node-count", ["nodeGroups", name, key], message);
    });
  },
];

const ingress: readonly Rule<KubernetesSpec>[] = [
  (spec, check) => {
    if (!spec.addons.ingressNginx.enabled) return;
    if (Object.values(groupsOf(spec)).some(({ roles }) => roles.includes("ingress-nginx"))) return;
    const message = 'the controller has no node to run on; give a node group roles: ["ingress-nginx"]';
    check.error(["addons", "ingressNginx", "enabled"], message);
  },
  ({ addons: { ingressNginx } }, check) => {
    const path = ["addons", "ingressNginx", "hosts"];
    const hasHosts = ingressNginx.hosts.length > 0;
    if (ingressNginx.exposeMethod === "LoadBalancer") {
      if (hasHosts) check.error(path, "is ignored with exposeMethod LoadBalancer; remove it, or use Proxied");
    } else if (ingressNginx.enabled && !hasHosts) {
      check.warn("nothing-served", path, "is empty, so Proxied publishes nothing; list the hosts, or use LoadBalancer");
    }
  },
];

function needs(addon: "hami" | "ouroboros", other: "gpuOperator" | "ingressNginx"): Rule<KubernetesSpec> {
  return ({ addons }, check) => {
    if (!addons[addon].enabled || addons[other].enabled) return;
    check.error(["addons", addon, "enabled"], `${addon} needs ${other}; set addons.${other}.enabled as well`);
  };
}

const OUROBOROS_GATEWAY = ["valuesOverride", "ouroboros", "controller", "gatewayApi", "enabled"];

const addonRules: readonly Rule<KubernetesSpec>[] = [
  needs("hami", "gpuOperator"),
  needs("ouroboros", "ingressNginx"),
  ({ addons: { ouroboros, gatewayAPI } }, check) => {
    const isAsked = /^(true|1|yes|on|y)$/i.test(String(valueAt(ouroboros, OUROBOROS_GATEWAY)));
    if (!ouroboros.enabled || !isAsked || gatewayAPI.enabled) return;
    const message = "needs the Gateway API's CRDs; set addons.gatewayAPI.enabled as well";
    check.error(["addons", "ouroboros", ...OUROBOROS_GATEWAY], message);
  },
  ({ addons: { monitoringAgents } }, check) => {
    if (Object.keys(monitoringAgents.valuesOverride).length === 0) return;
    check.error(["addons", "monitoringAgents", "valuesOverride"], "is never read by the chart; remove it");
  },
  ({ addons: { fluxcd } }, check) => {
    if (!fluxcd.enabled || !atLeast(check.platform, "1.6")) return;
    const message =
      "Cozystack drops this addon after 1.6, and leaves Flux running unmanaged; install it with a HelmChart";
    check.warn("retiring-field", ["addons", "fluxcd", "enabled"], message);
  },
];

export const rules: readonly Rule<KubernetesSpec>[] = [
  nameStaysText,
  pinnedVersion,
  ...groups,
  ...ingress,
  ...addonRules,
  ...apiServerRules,
];
