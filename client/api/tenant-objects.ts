import { tenantKeyOf } from "../../core/contract/keys";
import type { ServedKind } from "../../core/kubernetes/built-in-kinds";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { apiVersionOf } from "../../core/platform/groups";
import { apiPath } from "./discovery";
import { ignoring } from "./failures";
import type { Kubectl } from "./kubectl";
import { servedKinds } from "./tenant-kinds";

/** The tenant's objects of these kinds, by key. A kind that the cloud does not serve has none. */
export async function listTenantObjects(
  kubectl: Kubectl,
  tenant: string,
  kinds: Iterable<string>,
): Promise<Map<string, LiveObject>> {
  const served = await servedAmong(kubectl, [...new Set(kinds)]);
  const lists = await Promise.all(served.map((kind) => listKind(kubectl, tenant, kind)));
  return new Map(lists.flat().map((object) => [tenantKeyOf(object), object]));
}

export async function listKind(kubectl: Kubectl, tenant: string, served: ServedKind): Promise<LiveObject[]> {
  const { items } = await kubectl.get<{ items: LiveObject[] | null }>(apiPath(served, tenant));
  // The items of a list need not name their kind.
  return (items ?? []).map((item) => ({ ...item, apiVersion: served.apiVersion, kind: served.kind }));
}

/** One of the tenant's objects, unless the API says that it does not exist, or does not serve the kind. */
export async function readTenantObject(
  kubectl: Kubectl,
  tenant: string,
  kind: string,
  name: string,
): Promise<LiveObject | undefined> {
  const [served] = await servedAmong(kubectl, [kind]);
  return served && kubectl.get<LiveObject>(apiPath(served, tenant, name)).catch(ignoring("absent"));
}

/** The tenant's ResourceQuota, if it has one that this identity may read. */
export function readTenantQuota(kubectl: Kubectl, tenant: string): Promise<LiveObject | undefined> {
  const path = `/api/v1/namespaces/${tenant}/resourcequotas/tenant-quota`;
  return kubectl.get<LiveObject>(path).catch(ignoring("absent", "forbidden"));
}

async function servedAmong(kubectl: Kubectl, kinds: readonly string[]): Promise<ServedKind[]> {
  const served = await servedKinds(kubectl, [...new Set(kinds.map(apiVersionOf))]);
  return served.filter(({ kind }) => kinds.includes(kind));
}
