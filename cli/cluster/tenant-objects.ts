import { API_VERSION } from "../../platform/devspace";
import { type LiveObject, objectKey } from "../../platform/live-object";
import type { CallOptions, Kubectl } from "./kubectl";

/** A kind as kubectl takes it, with no risk of meaning another group's. */
export function resourceOf(kind: string): string {
  const [group, version] = API_VERSION.split("/");
  return [kind, version, group].join(".");
}

/** The tenant's objects of these kinds by key, read with one call. */
export async function listTenantObjects(
  kubectl: Kubectl,
  tenant: string,
  kinds: Iterable<string>,
  options?: CallOptions,
): Promise<Map<string, LiveObject>> {
  const resources = [...new Set(kinds)].map(resourceOf).join(",");
  if (resources === "") return new Map();
  const args = ["get", resources, `--namespace=${tenant}`, "--output=json", "--chunk-size=0"];
  const { items } = await kubectl.json<{ items: LiveObject[] }>(args, options);
  return new Map(items.map((object) => [objectKey(object.kind, object.metadata.name), object]));
}
