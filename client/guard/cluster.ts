import { isAppliedByStack, namesOwner } from "../../core/contract/owner";
import { type Facts, findUndeclared, findWrites, type Live } from "../../core/guard/facts";
import { qualifiedKind } from "../../core/kubernetes/built-in-kinds";
import { canChangeVersion } from "../../core/kubernetes/versions";
import { maskedReason } from "../../core/secrets/masked-reason";
import { DryRun } from "../../core/workload/preflight/dry-run";
import { describeWrite } from "../../core/workload/preflight/writes";
import { workloadReadiness } from "../../core/workload/readiness";
import { Discovery } from "../api/discovery";
import { dryRunner } from "../api/dry-run";
import { takeInventory } from "../api/inventory";
import type { Kubectl } from "../api/kubectl";
import { readClusterObjects } from "../api/stack-objects";
import type { SynthesizedStack } from "../app/synthesized";
import { withoutSecrets } from "./readiness";

export async function observeCluster(
  synthesized: SynthesizedStack,
  kubectl: Kubectl,
  { code, state }: Omit<Facts, "live">,
): Promise<Live> {
  const { stack } = code;
  const discovery = new Discovery(kubectl);
  const wanted = [...code.objects, ...findUndeclared({ code, state })];
  const [own, inventory, served] = await Promise.all([
    readClusterObjects(kubectl, wanted, discovery),
    takeInventory(kubectl, discovery),
    Promise.all(
      code.objects.filter(canChangeVersion).map(async (one) => [one.key, await discovery.nearest(one)] as const),
    ),
  ]);
  const namespaces = [...inventory.objects].filter(([, one]) => qualifiedKind(one) === "Namespace");
  const marked = [...inventory.objects].filter(
    ([, one]) => namesOwner(one, stack.ownership.owner) && isAppliedByStack(one),
  );
  const objects = new Map([...namespaces, ...own]);

  const existing = new Set(namespaces.map(([, { metadata }]) => metadata.name));
  const writes = findWrites({ code, state, live: { objects } }).map(describeWrite);
  const obstacles = await new DryRun(writes, existing, dryRunner(kubectl)).obstacles();
  const readiness = code.objects.flatMap(({ key, wait }) =>
    wait !== undefined && objects.has(key) ? [[key, workloadReadiness(objects.get(key))] as const] : [],
  );
  return {
    objects,
    marked: new Map(marked),
    readiness: await withoutSecrets(new Map(readiness), synthesized, own),
    cluster: {
      served: new Map(served),
      inventory,
      obstacles: obstacles.map((one) =>
        "reason" in one ? { ...one, reason: maskedReason(one.reason, one.write, stack) } : one,
      ),
    },
  };
}
