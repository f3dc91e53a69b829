import { atLeast, type Platform } from "../../releases";
import type { LossRule, Risk } from "../../risk";
import { quote } from "../../../basics/wording";
import { changed, missingFrom, riskIf, turnedOff } from "../common/edits";
import { lossIf } from "../common/losses";
import { groupsOf } from "./md0";
import { nodeRisks, NODES_REPLACED } from "./node-rules";
import type { KubernetesSpec } from "./schema";

function groupRisks(before: KubernetesSpec, after: KubernetesSpec): Risk[] {
  const kept = new Map(Object.entries(groupsOf(after)));
  return Object.entries(groupsOf(before)).flatMap(([name, old]) => {
    const [path, group] = [["nodeGroups", name], kept.get(name)];
    if (group) return nodeRisks(old, group, path);
    const which = Object.hasOwn(before.nodeGroups, name) ? quote(name) : "the chart's own md0";
    return [{ risk: "disrupts", path, message: `the nodes of ${which} are deleted with their disks` }];
  });
}

function resetRisks(before: KubernetesSpec, after: KubernetesSpec): Risk[] {
  if (!changed(before, after)) return [];
  return Object.entries(after.nodeGroups).flatMap(([name, { minReplicas }]) =>
    riskIf(
      minReplicas > 2 && Object.hasOwn(before.nodeGroups, name),
      "disrupts",
      ["nodeGroups", name],
      "up to 1.5 an edit sets the group back to 2 nodes until the autoscaler reacts",
    ),
  );
}

function ingressRisks(
  { addons: { ingressNginx: before } }: KubernetesSpec,
  { addons: { ingressNginx: after } }: KubernetesSpec,
): Risk[] {
  const path = ["addons", "ingressNginx"];
  const hasAddress = (ingress: typeof before): boolean => ingress.enabled && ingress.exposeMethod === "LoadBalancer";
  const published = (ingress: typeof before): string[] => (ingress.exposeMethod === "Proxied" ? ingress.hosts : []);
  const added = missingFrom(published(after), published(before));
  return [
    ...riskIf(
      hasAddress(after) && !hasAddress(before),
      "exposes",
      [...path, "exposeMethod"],
      "the ingress controller gets a public address",
    ),
    ...riskIf(added.length > 0, "exposes", [...path, "hosts"], `publishes ${added.map(quote).join(", ")}`),
  ];
}

/**
 * Switching the Gateway API off deletes its CRDs. Other addons' CRDs stay, but this addon has them as plain templates.
 */
export const gatewayLoss: LossRule<KubernetesSpec> = {
  field: "addons",
  form: "gatewayAPI",
  meaning: "Switching `addons.gatewayAPI` off, which deletes its CRDs with every gateway and route in the cluster.",
  find: (before, after) =>
    lossIf(
      turnedOff(before.addons.gatewayAPI.enabled, after.addons.gatewayAPI.enabled),
      "gatewayAPI",
      ["addons", "gatewayAPI", "enabled"],
      "its CRDs are deleted with every gateway and route in the cluster",
    ),
};

export function risks(before: KubernetesSpec, after: KubernetesSpec, platform: Platform): Risk[] {
  const isReclassed = before.storageClass !== after.storageClass;
  const ofRelease = atLeast(platform, "1.6")
    ? [
        ...riskIf(isReclassed, "disrupts", ["storageClass"], NODES_REPLACED),
        ...riskIf(changed(before.talos, after.talos), "disrupts", ["talos"], NODES_REPLACED),
      ]
    : [
        ...riskIf(isReclassed, "ignored", ["storageClass"], "existing volumes stay in their storage class"),
        ...resetRisks(before, after),
      ];
  return [...groupRisks(before, after), ...ofRelease, ...ingressRisks(before, after)];
}
