import type { LiveObject } from "../../core/kubernetes/live-object";
import type { StackDescription } from "../../core/contract/stack-description";
import type { Identity } from "../../core/workload/identity";
import { workloadKey } from "../../core/contract/keys";
import { tenantAccess } from "./access";
import { Discovery } from "./discovery";
import { ClusterError } from "./failures";
import { Kubectl } from "./kubectl";
import { listTenantObjects } from "./tenant-objects";

export interface KeyedObject extends Identity {
  readonly key: string;
}

/**
 * Reads the live versions of `objects` by key, from the tenant or from a workload stack's cluster. Secrets include
 * their data. For the tenant, the result also has the other objects of the same kinds.
 * A kind that is not served has no objects. A kind that is served only in another version is read in that version.
 * Rejects with a `ClusterAbsentError` while a workload stack's cluster does not exist.
 */
export async function readStackObjects(
  stack: StackDescription,
  objects: readonly KeyedObject[],
  caData?: string,
): Promise<Map<string, LiveObject>> {
  if (stack.cluster !== undefined) {
    // Imported late: reading a kubeconfig takes libraries that are slow to load, and every plan loads this file.
    const { clusterKubectl, readClusterAdmin } = await import("./managed-cluster.js");
    return readClusterObjects(clusterKubectl(stack, await readClusterAdmin(stack, caData)), objects);
  }
  const kinds = new Set(objects.map(({ kind }) => kind));
  return listServedKinds(new Kubectl(tenantAccess(stack, caData)), stack.tenant, [...kinds]);
}

/** The tenant's objects of these kinds. A kind that is not served has none. */
export async function listServedKinds(
  kubectl: Kubectl,
  tenant: string,
  kinds: string[],
): Promise<Map<string, LiveObject>> {
  try {
    return await listTenantObjects(kubectl, tenant, kinds);
  } catch (error) {
    const unknown = error instanceof ClusterError ? /have a resource type "(\w+)"/.exec(error.output)?.[1] : undefined;
    const served = kinds.filter((kind) => kind.toLowerCase() !== unknown?.toLowerCase());
    if (served.length === kinds.length) throw error;
    return listServedKinds(kubectl, tenant, served);
  }
}

/** Like `readStackObjects`, for a managed cluster that is already connected. The objects include `managedFields`. */
export async function readClusterObjects(
  kubectl: Kubectl,
  objects: readonly KeyedObject[],
  discovery = new Discovery(kubectl),
): Promise<Map<string, LiveObject>> {
  const located = await Promise.all(
    objects.map(async ({ key, apiVersion, kind, name, namespace }) => {
      const served = await discovery.nearest({ apiVersion, kind });
      if (!served) return [];
      const metadata = { name, namespace: served.isNamespaced ? (namespace ?? "default") : undefined };
      return [{ key, stub: { apiVersion: served.apiVersion, kind, metadata } }];
    }),
  ).then((lists) => lists.flat());
  if (located.length === 0) return new Map();

  const input = JSON.stringify({ apiVersion: "v1", kind: "List", items: located.map(({ stub }) => stub) });
  const args = ["get", "--filename=-", "--ignore-not-found", "--show-managed-fields", "--output=json"];
  const output = await kubectl.text(args, { input });
  // kubectl prints nothing where it finds nothing, and may print a lone object without a list around it.
  const answer = output.trim() === "" ? undefined : (JSON.parse(output) as LiveObject);
  const found = answer?.kind === "List" ? (answer.items as LiveObject[]) : answer ? [answer] : [];
  const live = new Map(found.map((object) => [keyOf(object), object]));
  return new Map(
    located.flatMap(({ key, stub }) => {
      const object = live.get(keyOf(stub));
      return object ? [[key, object] as const] : [];
    }),
  );
}

function keyOf({ apiVersion, kind, metadata }: Pick<LiveObject, "apiVersion" | "kind" | "metadata">): string {
  return workloadKey({ apiVersion, kind, name: metadata.name, namespace: metadata.namespace });
}
