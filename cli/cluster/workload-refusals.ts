import { parseBodyJson } from "../../platform/body-json";
import type { LiveObject } from "../../platform/live-object";
import { BOOKKEEPING } from "../../platform/stack-description";
import { childOf, valueAt } from "../../platform/values";
import { CRD } from "../../platform/workload/built-in-kinds";
import type { Definition } from "../../platform/workload/definition";
import { workloadKey } from "../../platform/workload/identity";
import { type Declared, type Observed, type Refusal, refusalsOf } from "../../platform/workload/refusals";
import { canChangeVersion } from "../../platform/workload/versions";
import type { SynthesizedStack } from "../stack/synthesized";
import { Discovery } from "./discovery";
import type { Kubectl } from "./kubectl";
import { clusterKubectl, readClusterAdmin } from "./managed-cluster";
import { readClusterObjects } from "./stack-objects";

/** Why a plan of a workload stack is refused, apart from the guard. Rejects with a `ClusterAbsentError`. */
export async function workloadRefusals(synthesized: SynthesizedStack, caData?: string): Promise<Refusal[]> {
  const declared = declaredIn(synthesized);
  const kubectl = clusterKubectl(declared.stack, await readClusterAdmin(declared.stack, caData));
  return refusalsOf(declared, await observe(kubectl, declared, chartNamespacesIn(synthesized)));
}

/** A workload stack as its configuration declares it. */
export function declaredIn({ description, config }: SynthesizedStack): Declared {
  const definitions = valueAt(config, ["data", "external", BOOKKEEPING.preflight, "query", "definitions"]);
  const removed = (childOf(config, "removed") ?? []) as { from: string }[];
  return {
    stack: description,
    definitions: parseBodyJson(String(definitions)) as Definition[],
    forgotten: new Set(removed.map(({ from }) => from)),
  };
}

function chartNamespacesIn({ config }: SynthesizedStack): string[] {
  const names = Object.keys(valueAt(config, ["resource", "kubectl_manifest"]) ?? {});
  const { chartNamespace: prefix } = BOOKKEEPING;
  return names.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
}

async function observe(kubectl: Kubectl, { stack }: Declared, toBeMade: readonly string[]): Promise<Observed> {
  const discovery = new Discovery(kubectl);
  const versioned = stack.objects.filter(canChangeVersion);
  const definitions = stack.objects.filter(({ key }) => key.startsWith(`${CRD}/`));
  const [live, served, namespaces] = await Promise.all([
    readClusterObjects(kubectl, [...versioned, ...definitions], discovery),
    Promise.all(versioned.map(async (object) => [object.key, await discovery.nearest(object)] as const)),
    namesAt(kubectl, "/api/v1/namespaces"),
  ]);
  const claims = await Promise.all(
    namespaces
      .filter((namespace) => stack.allowDestroy.includes(`Namespace/${namespace}`))
      .map(async (namespace) => {
        const names = await namesAt(kubectl, `/api/v1/namespaces/${namespace}/persistentvolumeclaims`);
        return names.map((name) => workloadKey({ apiVersion: "v1", kind: "PersistentVolumeClaim", namespace, name }));
      }),
  );
  return {
    live,
    served: new Map(served),
    namespaces: new Set([...namespaces, ...toBeMade]),
    doomedClaims: claims.flat(),
  };
}

async function namesAt(kubectl: Kubectl, path: string): Promise<string[]> {
  const { items } = await kubectl.json<{ items: LiveObject[] }>(["get", `--raw=${path}`]);
  return items.map(({ metadata }) => metadata.name);
}
