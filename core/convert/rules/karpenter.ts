import type { Path } from "../../basics/values";
import { type Draft, spec } from "../draft";
import type { ApiLevel } from "../target";
import { moveKubelets } from "./karpenter-kubelet";
import { nodeClassToV1, nodeTemplateToNodeClass } from "./karpenter-node-class";
import { nodePoolToV1, provisionerToNodePool } from "./karpenter-node-pool";
import { renameLabels, renameTolerations } from "./karpenter-workloads";

const [CORE, AWS] = ["karpenter.sh", "karpenter.k8s.aws"];

/** The steps in order, so that one object can go from alpha to v1. */
const STEPS = [
  { from: `${CORE}/v1alpha5`, kind: "Provisioner", to: "v1beta1", rule: provisionerToNodePool },
  { from: `${AWS}/v1alpha1`, kind: "AWSNodeTemplate", to: "v1beta1", rule: nodeTemplateToNodeClass },
  { from: `${CORE}/v1beta1`, kind: "NodePool", to: "v1", rule: nodePoolToV1 },
  { from: `${AWS}/v1beta1`, kind: "EC2NodeClass", to: "v1", rule: nodeClassToV1 },
] as const;

const ADVICE = {
  v1beta1:
    "the new kinds are new objects: keep each Provisioner until its nodes have been replaced, and update the " +
    "controller's IAM policy, Helm values and metrics",
  v1: "v1 needs Karpenter 1.0 or later. A kubectl_manifest needs upgrade_api_version = true, or the object is recreated",
};

const REFUSED_TAGS = {
  v1beta1: /^(karpenter\.sh\/(provisioner-name|nodepool|managed-by)$|kubernetes\.io\/cluster)/,
  v1: /^(eks:eks-cluster-name|karpenter\.sh\/nodeclaim|karpenter\.k8s\.aws\/ec2nodeclass)$/,
};

export function upgradeKarpenter(written: readonly Draft[], level: ApiLevel): void {
  const drafts = (): Draft[] => written.flatMap((draft) => draft.withOffshoots);
  for (const { from, kind, to, rule } of STEPS.filter((step) => level === "v1" || step.to === level)) {
    for (const draft of drafts().filter((candidate) => candidate.is(from, kind))) {
      draft.set(["apiVersion"], from.replace(/[^/]+$/, to));
      draft.advise(["apiVersion"], ADVICE[to]);
      rule(draft);
    }
  }
  if (level === "v1") moveKubelets(drafts());
  for (const draft of drafts()) {
    renameLabels(draft);
    if (level === "v1") renameTolerations(draft);
    reportLeftovers(draft, level);
  }
}

/** Reports what no rule can convert. It checks the result, so each run reports it until the user has fixed it. */
function reportLeftovers(draft: Draft, level: ApiLevel): void {
  if (draft.is(`${AWS}/${level}`, "EC2NodeClass")) {
    checkNodeClass(draft, level);
  } else if (draft.is(`${CORE}/v1alpha5`, "Machine") || (level === "v1" && draft.is(`${CORE}/v1beta1`, "NodeClaim"))) {
    draft.warn(["kind"], "is not converted, since Karpenter makes these itself; remove it from the file");
  } else if (level === "v1beta1" && (draft.is(`${CORE}/v1`, "NodePool") || draft.is(`${AWS}/v1`, "EC2NodeClass"))) {
    draft.warn(["apiVersion"], "is newer than --to, and convert does not downgrade; the manifest is unchanged");
  }
}

function checkNodeClass(draft: Draft, level: ApiLevel): void {
  if (draft.has(spec("role")) === draft.has(spec("instanceProfile"))) {
    draft.error(spec("role"), "exactly one of role and instanceProfile is required; name the IAM role of the nodes");
  }
  if (draft.has(spec("launchTemplate"))) {
    draft.error(spec("launchTemplate"), "has no successor; write the template's settings as fields, then remove it");
  }
  const isRefused = (tag: Path): boolean =>
    [REFUSED_TAGS.v1beta1, REFUSED_TAGS[level]].some((pattern) => pattern.test(String(tag.at(-1))));
  for (const tag of draft.pathsIn(spec("tags")).filter(isRefused)) {
    draft.error(tag, "Karpenter reserves this tag and rejects it here; remove it");
  }
}
