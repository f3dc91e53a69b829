import { atLeast, type Platform } from "../../releases";
import { type Fields, isFields } from "../../../basics/values";
import type { Nodes } from "./nodes";
import type { KubernetesSpec } from "./schema";

/** The chart's default node group. */
const MD0 = {
  minReplicas: 0,
  maxReplicas: 10,
  instanceType: "u1.medium",
  diskSize: "20Gi",
  storageClass: "",
  roles: ["ingress-nginx"],
  resources: {},
  gpus: [],
  kubelet: {},
};

/** Up to 1.5 `md0` is in the chart's values, so Helm merges every spec over it, and only `null` takes it out. */
export function withMd0(written: Fields, platform: Platform): Fields {
  const { nodeGroups = {} } = written;
  if (atLeast(platform, "1.6")) return nodeGroups === null ? { ...written, nodeGroups: {} } : written;
  if (!isFields(nodeGroups)) return written;
  const { md0 = {}, ...others } = nodeGroups;
  if (md0 === null) return { ...written, nodeGroups: others };
  return { ...written, nodeGroups: { ...nodeGroups, md0: isFields(md0) ? overMd0(md0) : md0 } };
}

/** These are empty in the chart's values, so a `null` that removes them changes nothing. */
const EMPTY_IN_MD0 = ["storageClass", "resources", "gpus", "kubelet"];

function overMd0(group: Fields): Fields {
  const own = Object.entries(group).filter(([key, value]) => value !== null || !EMPTY_IN_MD0.includes(key));
  return { ...MD0, ...Object.fromEntries(own) };
}

/** The groups that run. On 1.6 `md0` stands in when none is declared. */
export function groupsOf({ nodeGroups }: KubernetesSpec): Readonly<Record<string, Nodes>> {
  if (Object.keys(nodeGroups).length > 0) return nodeGroups;
  return { md0: { ...MD0, kubelet: { evictionHardMemory: "7%", evictionSoftMemory: "10%" } } };
}
