import { BOOKKEEPING } from "../../platform/stack-description";
import type { Fields } from "../../platform/values";
import { qualifiedKind } from "../../platform/workload/built-in-kinds";
import { definitionName } from "../../platform/workload/definition";
import { workloadAddress } from "../../platform/workload/identity";
import { otherVersions } from "../../platform/workload/versions";
import { canForget } from "../stack/protection";
import { shortHash } from "../terraform/body";
import { hookCommand } from "../terraform/hook";
import { clusterEnvironment } from "./cluster-hooks";
import type { WorkloadStack } from "./workload-stack";

const MIGRATION = `${BOOKKEEPING.wait}_stored_versions`;

/** What a CRD depends on, to be applied only once the versions that it drops are out of use. */
export const VERSIONS_MIGRATED = `null_resource.${MIGRATION}`;

export function versionBlocks(stack: WorkloadStack): Fields {
  return { ...removedBlocks(stack), ...migrationBlocks(stack) };
}

/**
 * A new version gives an object a new address, where the provider's create adopts it. These blocks make Terraform
 * forget the old address instead of deleting the object there. One for an address that is not in the state does nothing.
 */
function removedBlocks(stack: WorkloadStack): Fields {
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

function migrationBlocks(stack: WorkloadStack): Fields {
  if (stack.definitions.size === 0) return {};
  const versions = [...stack.definitions.values()].flatMap((definition) =>
    definition.versions.map(({ name }) => `${definitionName(definition)}/${name}`),
  );
  const program = { interpreter: hookCommand("cluster-migrate"), command: "migrate", quiet: true };
  const block = {
    triggers: { versions: shortHash(versions.sort().join()) },
    provisioner: [{ "local-exec": { ...program, environment: clusterEnvironment(stack) } }],
  };
  return { resource: { null_resource: { [MIGRATION]: block } } };
}
