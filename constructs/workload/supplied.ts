import { forEachLeaf } from "../../core/basics/values";
import { workloadKey } from "../../core/contract/keys";
import { mountsOf } from "../../core/workload/pods";
import { CUSTOM_TIER } from "../../core/workload/stages";
import type { WorkloadObject } from "./workload-object";

/**
 * The workloads whose pods need a Secret or a ConfigMap that a custom resource of the stack is likely to make. They
 * cannot be ready before the custom resources are applied, so they are waited for with those.
 */
export function suppliedByCustomResources(objects: readonly WorkloadObject[]): Set<WorkloadObject> {
  const custom = objects.filter(({ stage }) => stage.tier === CUSTOM_TIER);
  if (custom.length === 0) return new Set();
  const declared = new Set(objects.map(({ key }) => key));
  const bundles = new Set(custom.map(({ bundle }) => bundle));
  const mentioned = new Set<unknown>();
  for (const { definition } of custom) forEachLeaf(definition.manifest, (leaf) => mentioned.add(leaf));

  return new Set(
    objects.filter(({ definition, bundle }) =>
      mountsOf(definition, definition.manifest).some(({ kind, name }) => {
        if (declared.has(workloadKey({ apiVersion: "v1", kind, name, namespace: definition.namespace }))) return false;
        // An operator names a Secret as it is told to, or after the resource. Within one chart, any name will do.
        return bundles.has(bundle) || mentioned.has(name) || custom.some((maker) => name.includes(maker.name));
      }),
    ),
  );
}
