import { isFields, isList, type Path } from "../../basics/values";
import { type Draft, spec } from "../draft";

const AWS = "karpenter.k8s.aws";

export const NODE = spec("template", "spec");
export const CLASS_REF = [...NODE, "nodeClassRef"];
const POLICY = spec("disruption", "consolidationPolicy");
const CONSOLIDATE_AFTER = spec("disruption", "consolidateAfter");
const EXPIRE_AFTER = spec("disruption", "expireAfter");

const MOVES: Readonly<Record<string, Path>> = {
  labels: spec("template", "metadata", "labels"),
  annotations: spec("template", "metadata", "annotations"),
  taints: [...NODE, "taints"],
  startupTaints: [...NODE, "startupTaints"],
  requirements: [...NODE, "requirements"],
  kubeletConfiguration: [...NODE, "kubelet"],
  providerRef: CLASS_REF,
};

const INSTANCE_KEYS = [
  ...["node.kubernetes.io/instance-type", "beta.kubernetes.io/instance-type"],
  ...[`${AWS}/instance-family`, `${AWS}/instance-category`, `${AWS}/instance-generation`],
];

/** The requirements that a Provisioner had by default, unless it constrained a key in `unless`. */
const IMPLIED = [
  { key: "kubernetes.io/os", operator: "In", values: ["linux"], unless: ["beta.kubernetes.io/os"] },
  { key: "kubernetes.io/arch", operator: "In", values: ["amd64"], unless: ["beta.kubernetes.io/arch"] },
  { key: "karpenter.sh/capacity-type", operator: "In", values: ["on-demand"], unless: [] },
  { key: `${AWS}/instance-category`, operator: "In", values: ["c", "m", "r"], unless: INSTANCE_KEYS },
  { key: `${AWS}/instance-generation`, operator: "Gt", values: ["2"], unless: INSTANCE_KEYS },
];

export function provisionerToNodePool(draft: Draft): void {
  draft.becomeKind("NodePool");
  removeContainerRuntime(draft);
  for (const path of draft.pathsIn(spec())) {
    const key = String(path.at(-1));
    if (Object.hasOwn(MOVES, key)) draft.move(path, MOVES[key] ?? path);
  }
  addImpliedRequirements(draft);
  referToNodeClass(draft);
  for (const limit of draft.pathsIn(spec("limits", "resources"))) draft.move(limit, spec("limits", limit.at(-1) ?? ""));
  draft.removeIfEmpty(spec("limits", "resources"));
  replaceConsolidation(draft);
  // Without a value, a NodePool's nodes would expire after 720 hours.
  if (!moveSeconds(draft, "ttlSecondsUntilExpired", EXPIRE_AFTER)) draft.setDefault(EXPIRE_AFTER, "Never");
}

function removeContainerRuntime(draft: Draft): void {
  const runtime = spec("kubeletConfiguration", "containerRuntime");
  if ((draft.get(runtime) ?? "containerd") === "containerd") draft.take(runtime);
  else
    draft.error(
      runtime,
      "only containerd is supported now; check that the workloads run on containerd, then remove this field",
    );
  draft.removeIfEmpty(spec("kubeletConfiguration"));
}

function addImpliedRequirements(draft: Draft): void {
  const path = [...NODE, "requirements"];
  draft.setDefault(path, []);
  if (!isList(draft.get(path))) return;
  const keys = draft.pathsIn(path).map((requirement) => draft.get([...requirement, "key"]));
  const missing = IMPLIED.filter(({ key, unless }) => ![key, ...unless].some((other) => keys.includes(other)));
  missing.forEach(({ key, operator, values }, index) =>
    draft.set([...path, keys.length + index], { key, operator, values }),
  );
}

function referToNodeClass(draft: Draft): void {
  const provider = spec("provider");
  if (isFields(draft.get(provider)) && !draft.has(CLASS_REF)) {
    for (const key of ["apiVersion", "kind"]) draft.take([...provider, key]);
    // An inline provider has the fields of an AWSNodeTemplate, which the next step converts.
    draft.splitOff(`${AWS}/v1alpha1`, "AWSNodeTemplate", draft.take(provider));
    draft.set([...CLASS_REF, "name"], draft.get(["metadata", "name"]) ?? null);
  }
  if (draft.has(provider)) draft.error(provider, "is not a map, or is set beside providerRef; keep only one of them");
  if (!draft.has([...CLASS_REF, "name"])) draft.error(CLASS_REF, "needs a name; write the name of an EC2NodeClass");
  draft.set([...CLASS_REF, "apiVersion"], `${AWS}/v1beta1`);
  draft.set([...CLASS_REF, "kind"], "EC2NodeClass");
}

function replaceConsolidation(draft: Draft): void {
  const enabled = spec("consolidation", "enabled");
  const consolidates = draft.get(enabled) ?? false;
  if (typeof consolidates !== "boolean" || (consolidates && draft.has(spec("ttlSecondsAfterEmpty")))) {
    draft.error(
      enabled,
      "must be true or false, and cannot be true together with ttlSecondsAfterEmpty; replace both with spec.disruption",
    );
    return;
  }
  if (consolidates) draft.move(enabled, POLICY, "WhenUnderutilized");
  else draft.take(enabled);
  draft.removeIfEmpty(spec("consolidation"));
  if (consolidates) return;
  // With no policy, the default would switch consolidation on.
  const hasDelay = moveSeconds(draft, "ttlSecondsAfterEmpty", CONSOLIDATE_AFTER);
  draft.setDefault(POLICY, "WhenEmpty");
  if (!hasDelay) draft.setDefault(CONSOLIDATE_AFTER, "Never");
}

/** Moves a number of seconds to `to` as a duration. Returns whether the field was set. */
function moveSeconds(draft: Draft, key: string, to: Path): boolean {
  const seconds = draft.get(spec(key));
  if (seconds === undefined) draft.take(spec(key));
  else if (typeof seconds === "number" && Number.isSafeInteger(seconds)) draft.move(spec(key), to, `${seconds}s`);
  else draft.error(spec(key), `is not a whole number; write a duration such as 30s under ${to.join(".")} in its place`);
  return seconds !== undefined;
}

export function nodePoolToV1(draft: Draft): void {
  if (draft.get(EXPIRE_AFTER) !== "Never") {
    draft.warn(EXPIRE_AFTER, "in v1 an expired node is drained without waiting for its replacement");
  }
  draft.move(EXPIRE_AFTER, [...NODE, "expireAfter"]);
  if ((draft.get(POLICY) ?? "WhenUnderutilized") === "WhenUnderutilized") {
    draft.set(POLICY, "WhenEmptyOrUnderutilized");
    draft.setDefault(CONSOLIDATE_AFTER, "0s");
  } else if (!draft.has(CONSOLIDATE_AFTER)) {
    draft.error(CONSOLIDATE_AFTER, "is required; write how long a node may stay empty, or Never");
  }
  const apiVersion = draft.get([...CLASS_REF, "apiVersion"]);
  const group = typeof apiVersion === "string" && apiVersion.includes("/") ? apiVersion.split("/")[0] : AWS;
  draft.move([...CLASS_REF, "apiVersion"], [...CLASS_REF, "group"], group);
  draft.setDefault([...CLASS_REF, "group"], AWS);
  draft.setDefault([...CLASS_REF, "kind"], "EC2NodeClass");
}
