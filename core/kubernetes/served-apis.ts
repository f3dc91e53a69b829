import { BUILT_IN_KINDS } from "./built-in-kinds";
import { type Definition, servedVersions } from "./definition";

/** The first minor version that serves a kind as `v1`, where a supported cluster can be older. */
const SINCE: Readonly<Record<string, number>> = {
  IPAddress: 33,
  ServiceCIDR: 33,
  DeviceClass: 34,
  ResourceClaim: 34,
  ResourceClaimTemplate: 34,
  ResourceSlice: 34,
  VolumeAttributesClass: 34,
  MutatingAdmissionPolicy: 36,
  MutatingAdmissionPolicyBinding: 36,
  ClusterTrustBundle: Infinity,
};

/** Second versions, and the kinds that no manifest declares. */
const OTHERS = [
  ...[
    "autoscaling/v2/HorizontalPodAutoscaler",
    "events.k8s.io/v1/Event",
    "v1/Binding",
    "v1/ComponentStatus",
    "v1/Event",
  ],
  ...["SelfSubjectReview", "TokenReview"].map((kind) => `authentication.k8s.io/v1/${kind}`),
  ...["LocalSubjectAccess", "SelfSubjectAccess", "SelfSubjectRules", "SubjectAccess"].map(
    (kind) => `authorization.k8s.io/v1/${kind}Review`,
  ),
];

const UNTIL_1_31 = ["FlowSchema", "PriorityLevelConfiguration"].map(
  (kind) => `flowcontrol.apiserver.k8s.io/v1beta3/${kind}`,
);

/** What Kubernetes 1.`minor` serves by default, as Helm lists it: `apps/v1` and `apps/v1/Deployment`. */
export function builtInApis(minor: number): string[] {
  const kinds = [...BUILT_IN_KINDS]
    .filter(([kind]) => minor >= (SINCE[kind] ?? 0))
    .map(([kind, { group }]) => [group, "v1", kind].filter(Boolean).join("/"));
  return withVersions([...kinds, ...OTHERS, ...(minor <= 31 ? UNTIL_1_31 : [])]);
}

/** The APIs that CRDs add, in the form of `builtInApis`. */
export function definedApis(definitions: Iterable<Definition>): string[] {
  return withVersions(
    [...definitions].flatMap((crd) =>
      servedVersions(crd).map((version) => `${crd.group}/${version}/${crd.names.kind}`),
    ),
  );
}

function withVersions(kinds: readonly string[]): string[] {
  return [...new Set(kinds.flatMap((kind) => [kind.slice(0, kind.lastIndexOf("/")), kind]))];
}
