import { workloadKey } from "../../core/contract/keys";
import { groupOf, qualifiedKind, type ServedKind } from "../../core/kubernetes/built-in-kinds";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { Inventory } from "../../core/workload/inventory";
import { apiPath, type Discovery } from "./discovery";
import { hasReason } from "./failures";
import type { Kubectl } from "./kubectl";

const METADATA_ONLY = { accept: "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json" };

/** The groups of Namespaces, claims and StatefulSets, without which nothing can be judged. */
const ESSENTIAL_GROUPS = ["", "apps"];

/** Lists a managed cluster with one request for each kind. Another API that is down is noted, and passed over. */
export async function takeInventory(kubectl: Kubectl, discovery: Discovery): Promise<Inventory> {
  const unread = new Set<string>();
  const noting = (apiVersion: string) => (error: unknown) => {
    const isEssential = ESSENTIAL_GROUPS.includes(groupOf(apiVersion));
    if (isEssential || !hasReason(error, "unavailable", "forbidden", "unserved")) throw error;
    if (error.reason !== "unserved") unread.add(apiVersion);
    return [];
  };
  const versions = await discovery.apiVersions();
  const served = await Promise.all(versions.map((one) => discovery.kindsIn(one).catch(noting(one))));
  // Each version of a kind has the same objects. The first is the preferred one.
  const kinds = new Map(
    served
      .flat()
      .toReversed()
      .map((kind) => [qualifiedKind(kind), kind]),
  );
  const lists = [...kinds.values()]
    .filter(({ kind }) => kind !== "Event")
    .map((kind) => listEverywhere(kubectl, kind, METADATA_ONLY).catch(noting(kind.apiVersion)));
  return new Inventory(new Map((await Promise.all(lists)).flat()), [...unread].sort());
}

/** The objects of a kind in all namespaces, each with its key. */
export async function listEverywhere(
  kubectl: Kubectl,
  served: ServedKind,
  headers?: Record<string, string>,
): Promise<[string, LiveObject][]> {
  const { apiVersion, kind } = served;
  const { items } = await kubectl.get<{ items: LiveObject[] | null }>(apiPath(served), headers);
  return (items ?? []).map((item) => [
    workloadKey({ ...item.metadata, apiVersion, kind }),
    { ...item, apiVersion, kind },
  ]);
}
