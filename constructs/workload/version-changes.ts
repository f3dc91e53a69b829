import type { Fields } from "../../core/basics/values";
import { qualifiedKind } from "../../core/kubernetes/built-in-kinds";
import { definitionName } from "../../core/kubernetes/definition";
import { BOOKKEEPING, workloadAddress } from "../../core/contract/addresses";
import { otherVersions } from "../../core/kubernetes/versions";
import { canForget } from "../stack/protection";
import { shortHash } from "../terraform/body";
import { hookCall, provisionerOf } from "../terraform/hook";
import { clusterEnvironment } from "./cluster-hooks";
import type { ClusterStack } from "./cluster-stack";

/** What a CRD depends on, to be applied only once the versions that it drops are out of use. */
export const VERSIONS_MIGRATED = `null_resource.${BOOKKEEPING.migration}`;

export function versionBlocks(stack: ClusterStack): Fields {
  return { ...removedBlocks(stack), ...migrationBlocks(stack) };
}

/**
 * Keeps objects across a change of API version. A new version gives an object a new address, where the provider's
 * create adopts it. These blocks make Terraform forget the old address instead of deleting the object. A block for an
 * address that is not in the state does nothing.
 */
function removedBlocks(stack: ClusterStack): Fields {
  if (!canForget(stack)) return {};
  const removed = stack.objects.flatMap(({ definition: object }) => {
    const listed = stack.definitions.get(qualifiedKind(object))?.versions.map(({ name }) => name) ?? [];
    return otherVersions(object, [...listed, ...stack.previousVersions]).map((version) => ({
      from: workloadAddress(object, version),
      lifecycle: { destroy: false },
    }));
  });
  return removed.length > 0 ? { removed } : {};
}

function migrationBlocks(stack: ClusterStack): Fields {
  if (stack.definitions.size === 0) return {};
  const versions = [...stack.definitions.values()].flatMap((definition) =>
    definition.versions.map(({ name }) => `${definitionName(definition)}/${name}`),
  );
  const block = {
    triggers: { versions: shortHash(versions.sort().join()) },
    provisioner: provisionerOf(hookCall("cluster/migrate", clusterEnvironment(stack)), "migrate"),
  };
  return { resource: { null_resource: { [BOOKKEEPING.migration]: block } } };
}
