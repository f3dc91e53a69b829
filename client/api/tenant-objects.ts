import { apiVersionOf } from "../../core/platform/groups";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { tenantKeyOf } from "../../core/contract/keys";
import type { Fields } from "../../core/basics/values";
import { ignoring } from "./failures";
import type { CallOptions, Kubectl } from "./kubectl";

/** A kind's fully qualified name for kubectl, so that it cannot mean a kind of another group. */
export function resourceOf(kind: string): string {
  const [group, version] = apiVersionOf(kind).split("/");
  return [kind, version, group].join(".");
}

/** The tenant's objects of these kinds by key. */
export async function listTenantObjects(
  kubectl: Kubectl,
  tenant: string,
  kinds: Iterable<string>,
  options?: CallOptions,
): Promise<Map<string, LiveObject>> {
  const wanted = [...new Set(kinds)];
  const byKubectl = async (): Promise<LiveObject[]> => {
    const args = ["get", wanted.map(resourceOf).join(","), `--namespace=${tenant}`, "--output=json", "--chunk-size=0"];
    return (await kubectl.json<{ items: LiveObject[] }>(args, options)).items;
  };
  const items = (await listAtOnce(kubectl, tenant, wanted, options)) ?? (await byKubectl());
  return new Map(items.map((object) => [tenantKeyOf(object), object]));
}

/** Lists all the kinds in parallel. `undefined` if one fails, so that kubectl can say why. */
async function listAtOnce(
  kubectl: Kubectl,
  tenant: string,
  kinds: readonly string[],
  options?: CallOptions,
): Promise<LiveObject[] | undefined> {
  const read = async <T>(path: string): Promise<T | undefined> => {
    const answer = await kubectl.getDirectly(path, options?.timeoutSeconds);
    return answer?.status === 200 ? (answer.body as T) : undefined;
  };
  const groups = new Map(
    [...new Set(kinds.map(apiVersionOf))].map((group) => [group, read<{ resources: ServedKind[] }>(`/apis/${group}`)]),
  );
  const lists = await Promise.all(
    kinds.map(async (kind) => {
      const apiVersion = apiVersionOf(kind);
      const served = (await groups.get(apiVersion))?.resources.find(
        (one) => one.kind === kind && !one.name.includes("/"),
      );
      const list =
        served &&
        (await read<{ items: LiveObject[] | null }>(`/apis/${apiVersion}/namespaces/${tenant}/${served.name}`));
      // The items of a list need not name their kind.
      return list && (list.items ?? []).map((item) => ({ ...item, apiVersion, kind }));
    }),
  );
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

interface ServedKind {
  readonly kind: string;
  /** The plural, or that and a subresource. */
  readonly name: string;
}

/** One of the tenant's objects, unless the API answers 404 or does not serve the kind. */
export function readTenantObject(
  kubectl: Kubectl,
  tenant: string,
  kind: string,
  name: string,
): Promise<LiveObject | undefined> {
  return kubectl
    .json<LiveObject>(["get", resourceOf(kind), name, `--namespace=${tenant}`, "--output=json"])
    .catch(ignoring(/\(NotFound\)|doesn't have a resource type/));
}

function argumentsFor({ kind, metadata }: LiveObject): string[] {
  return [resourceOf(kind), metadata.name, `--namespace=${metadata.namespace ?? ""}`];
}

/** Merges fields into the object's spec, and returns the updated object. */
export function patchSpec(kubectl: Kubectl, object: LiveObject, spec: Fields): Promise<LiveObject> {
  const patch = `--patch=${JSON.stringify({ spec })}`;
  return kubectl.json(["patch", ...argumentsFor(object), "--type=merge", patch, "--output=json"]);
}

/** Asks for the delete, and does not wait for it. */
export async function deleteTenantObject(kubectl: Kubectl, object: LiveObject): Promise<void> {
  await kubectl.text(["delete", ...argumentsFor(object), "--wait=false", "--ignore-not-found"]);
}
