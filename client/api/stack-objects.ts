import { UserError } from "../../core/basics/user-error";
import type { StackDescription } from "../../core/contract/stack-description";
import type { LiveObject } from "../../core/kubernetes/live-object";
import type { Identity } from "../../core/workload/identity";
import { tenantAccess } from "./access";
import { apiPath, Discovery } from "./discovery";
import { ignoring } from "./failures";
import { Kubectl } from "./kubectl";
import { listTenantObjects } from "./tenant-objects";

export interface KeyedObject extends Identity {
  readonly key: string;
}

/** The API that a stack's objects are in. Rejects with a `ClusterAbsentError` while a workload stack's cluster does not exist. */
export async function connectTo(stack: StackDescription, caData?: string): Promise<Kubectl> {
  if (stack.cluster === undefined) return new Kubectl(tenantAccess(stack, caData));
  // Imported late: reading a kubeconfig takes libraries that are slow to load.
  const { clusterKubectl, readClusterAdmin } = await import("./managed-cluster.js");
  return clusterKubectl(stack, await readClusterAdmin(stack, caData));
}

/**
 * Reads the live versions of `objects` by key. Secrets include their data. For the tenant, the result also has the
 * other objects of the same kinds. A kind that is served only in another version is read in that version.
 */
export async function readStackObjects(
  stack: StackDescription,
  objects: readonly KeyedObject[],
): Promise<Map<string, LiveObject>> {
  const kubectl = await connectTo(stack);
  if (stack.cluster !== undefined) return readClusterObjects(kubectl, objects);
  const kinds = objects.map(({ kind }) => kind);
  return listTenantObjects(kubectl, stack.tenant, kinds);
}

/** Like `readStackObjects`, for a managed cluster that is already connected. The objects include `managedFields`. */
export async function readClusterObjects(
  kubectl: Kubectl,
  objects: readonly KeyedObject[],
  discovery = new Discovery(kubectl),
): Promise<Map<string, LiveObject>> {
  const found = await Promise.all(
    objects.map(async (object) => {
      const served = await discovery.nearest(object);
      const path = served && apiPath(served, object.namespace ?? "default", object.name);
      const live = path && (await kubectl.get<LiveObject>(path).catch(ignoring("absent")));
      return live ? [[object.key, live] as const] : [];
    }),
  );
  return new Map(found.flat());
}

/** The path of an object that was read. */
export async function locate(
  kubectl: Kubectl,
  object: LiveObject,
  discovery = new Discovery(kubectl),
): Promise<string> {
  const served = await discovery.exactly(object);
  if (served) return apiPath(served, object.metadata.namespace, object.metadata.name);
  throw new UserError(`the API has stopped serving ${object.kind} in ${object.apiVersion}; run the command again`);
}

/** Sends a merge patch, or for a list a JSON patch, and returns the updated object. */
export async function patchObject(
  kubectl: Kubectl,
  object: LiveObject,
  patch: object,
  discovery?: Discovery,
): Promise<LiveObject> {
  return kubectl.patch(await locate(kubectl, object, discovery), patch);
}
