import type { Fields } from "../../core/basics/values";
import { BUILT_IN_KINDS, qualifiedKind } from "../../core/kubernetes/built-in-kinds";
import { removedBlock, workloadAddress } from "../../core/contract/addresses";
import { otherVersions } from "../../core/kubernetes/versions";
import { canForget } from "../stack/ownership";
import type { ClusterStack } from "./cluster-stack";

/**
 * Keeps objects across a change of API version. A new version gives an object a new address, where the provider's
 * create adopts it. These blocks make Terraform forget the old address instead of deleting the object. A block for an
 * address that is not in the state does nothing.
 */
export function versionBlocks(stack: ClusterStack): Fields {
  if (!canForget(stack)) return {};
  const removed = stack.objects.flatMap(({ definition: object }) => {
    const listed = stack.definitions.get(qualifiedKind(object))?.versions.map(({ name }) => name) ?? [];
    return otherVersions(object, [...listed, ...stack.previousVersions]).map((version) =>
      removedBlock(workloadAddress(object, version)),
    );
  });
  return removed.length > 0 ? { removed } : {};
}

/** An address has the API version in it and a key does not, so this names every version that is likely. */
export function guessAddresses(stack: ClusterStack, key: string): string[] {
  const [type = "", ...place] = key.split("/");
  const [kind = "", ...domain] = type.split(".");
  const group = domain.length > 0 ? domain.join(".") : (BUILT_IN_KINDS.get(kind)?.group ?? "");
  const apiVersion = [group, "v2"].filter(Boolean).join("/");
  const object = { apiVersion, kind, name: place.at(-1) ?? "", namespace: place.at(-2) };
  const versions = new Set(["v1", "v2", ...otherVersions(object, stack.previousVersions)]);
  return [...versions].map((version) => workloadAddress(object, version));
}
