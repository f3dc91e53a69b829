import type { LiveObject } from "../../core/kubernetes/live-object";
import { causesOf } from "../../core/platform/health/causes";
import type { Kubectl } from "./kubectl";
import { listParts } from "./tenant-parts";

/** Why each of the `troubled` objects is not ready, by key. `live` has these objects and the others of the tenant. */
export async function readCauses(
  kubectl: Kubectl,
  tenant: string,
  troubled: readonly string[],
  live: ReadonlyMap<string, LiveObject>,
): Promise<Map<string, readonly string[]>> {
  const objects = [...live].filter(([key]) => troubled.includes(key));
  if (objects.length === 0) return new Map();
  const [workloads, pods, events, quotas] = await Promise.all([
    listParts(kubectl, tenant, "workloads"),
    listParts(kubectl, tenant, "pods"),
    listParts(kubectl, tenant, "events", { fieldSelector: "type=Warning" }),
    listParts(kubectl, tenant, "quotas"),
  ]);
  const neighbours = [...live.values()];
  const evidence = { workloads, pods, events, quotas };
  return new Map(objects.map(([key, object]) => [key, causesOf(object, evidence, neighbours)]));
}
