import type { LiveObject } from "../../core/kubernetes/live-object";
import { BOOKKEEPING, MANIFEST_TYPE, PREFLIGHT } from "../../core/contract/addresses";
import { childOf, valueAt } from "../../core/basics/values";
import { workloadKey } from "../../core/contract/keys";
import type { Declared, Observed } from "../../core/workload/preflight/refusals";
import { canChangeVersion } from "../../core/kubernetes/versions";
import { fromJson } from "../../core/contract/json";
import type { QueryOf } from "../../core/contract/hooks";
import type { SynthesizedStack } from "../app/synthesized";
import { Discovery } from "./discovery";
import type { Kubectl } from "./kubectl";
import { readClusterObjects } from "./stack-objects";

/** A workload stack as its configuration declares it. */
export function declaredIn({ description, config }: SynthesizedStack): Declared {
  const query = valueAt(config, [...PREFLIGHT.split("."), "query"]) as QueryOf<"cluster/preflight">;
  const removed = (childOf(config, "removed") ?? []) as { from: string }[];
  return {
    stack: description,
    definitions: fromJson(query.definitions),
    forgotten: new Set(removed.map(({ from }) => from)),
  };
}

function chartNamespacesIn({ config }: SynthesizedStack): string[] {
  const names = Object.keys(valueAt(config, ["resource", MANIFEST_TYPE]) ?? {});
  const { chartNamespace: prefix } = BOOKKEEPING;
  return names.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
}

/** Reads what the plan of a workload stack needs to know about its cluster. */
export async function observe(kubectl: Kubectl, synthesized: SynthesizedStack): Promise<Observed> {
  const { description: stack } = synthesized;
  const discovery = new Discovery(kubectl);
  const versioned = stack.objects.filter(canChangeVersion);
  const [live, served, namespaceObjects] = await Promise.all([
    readClusterObjects(kubectl, stack.objects, discovery),
    Promise.all(versioned.map(async (object) => [object.key, await discovery.nearest(object)] as const)),
    itemsAt(kubectl, "/api/v1/namespaces"),
  ]);
  const namespaces = namespaceObjects.map(({ metadata }) => metadata.name);
  const claims = await Promise.all(
    namespaces
      .filter((namespace) => stack.allowDestroy.includes(`Namespace/${namespace}`))
      .map(async (namespace) => {
        const items = await itemsAt(kubectl, `/api/v1/namespaces/${namespace}/persistentvolumeclaims`);
        return items.map(({ metadata: { name } }) =>
          workloadKey({ apiVersion: "v1", kind: "PersistentVolumeClaim", namespace, name }),
        );
      }),
  );
  return {
    live: new Map([
      ...namespaceObjects.map((object) => [`Namespace/${object.metadata.name}`, object] as const),
      ...live,
    ]),
    served: new Map(served),
    namespaces: new Set([...namespaces, ...chartNamespacesIn(synthesized)]),
    doomedClaims: claims.flat(),
  };
}

async function itemsAt(kubectl: Kubectl, path: string): Promise<LiveObject[]> {
  const { items } = await kubectl.get<{ items: LiveObject[] }>(path);
  return items;
}
