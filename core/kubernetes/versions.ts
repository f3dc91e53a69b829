import { builtInKind, type ObjectType, versionOf } from "./built-in-kinds";

export const VERSION = /^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/;

/** Matches the built-in kinds that a supported cluster may serve in several versions. */
const EVOLVING = new RegExp(
  "AdmissionPolicy|^Resource(Claim|Slice)|^(ClusterTrustBundle|DeviceClass|FlowSchema|HorizontalPodAutoscaler|" +
    "IPAddress|PriorityLevelConfiguration|ServiceCIDR|VolumeAttributesClass)$",
);

const MATURITIES = ["alpha1", "alpha2", "alpha3", "beta1", "beta2", "beta3", ""];

export function canChangeVersion(type: ObjectType): boolean {
  return builtInKind(type) === undefined || EVOLVING.test(type.kind);
}

/**
 * The other API versions that an object may have been deployed in. Synth cannot see the state, so this guesses: the
 * `known` versions, plus the usual names of this major version and the previous major version.
 */
export function otherVersions(type: ObjectType, known: readonly string[]): string[] {
  if (!canChangeVersion(type)) return [];
  const current = versionOf(type.apiVersion);
  const major = Number(/^v(\d{1,4})(?!\d)/.exec(current)?.[1] ?? 1);
  const customary = [major - 1, major]
    .filter((number) => number > 0)
    .flatMap((number) => MATURITIES.map((maturity) => `v${number}${maturity}`));
  // An autoscaler can also move back from v2 to v1, and has no CRD that would list v2.
  const newer = type.kind === "HorizontalPodAutoscaler" ? ["v2"] : [];
  return [...new Set([...customary, ...newer, ...known])].filter((version) => version !== current).sort();
}
