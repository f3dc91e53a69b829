import type { LiveObject } from "../../core/kubernetes/live-object";
import { PART_TYPES, type PartType } from "../../core/platform/health/parts";
import { type Circumstances, needsMonitors } from "../../core/platform/health/readiness";
import { ignoring } from "./failures";
import type { Kubectl } from "./kubectl";

/**
 * Lists what the platform creates for tenant objects, such as pods. Empty if the type is not served or not readable.
 */
export async function listParts(
  kubectl: Kubectl,
  tenant: string,
  type: PartType,
  query: Record<string, string> = {},
): Promise<LiveObject[]> {
  const { api, plural } = PART_TYPES[type];
  const list = await kubectl
    .get<{ items: LiveObject[] }>(`${api}/namespaces/${tenant}/${plural}?${new URLSearchParams(query).toString()}`)
    .catch(ignoring("unserved", "forbidden"));
  return list?.items ?? [];
}

/** Reads what `readinessOf` needs for these objects. For most kinds that takes no API call. */
export async function readCircumstances(
  kubectl: Kubectl,
  tenant: string,
  objects: readonly LiveObject[],
): Promise<Circumstances> {
  const monitors = objects.some(needsMonitors) ? await listParts(kubectl, tenant, "monitors") : [];
  return { monitors, now: Date.now() };
}
