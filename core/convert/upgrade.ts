import { API_VERSION } from "../platform/devspace";
import type { Fields } from "../basics/values";
import { Draft } from "./draft";
import { upgradeCozystack } from "./rules/cozystack";
import { upgradeExternalSecrets } from "./rules/external-secrets";
import { upgradeKarpenter } from "./rules/karpenter";
import { NEWEST, type Target } from "./target";
import { Tree } from "./tree";

/** Runs the rules. The drafts come together, because a field can move from one object to another. */
export function upgrade(drafts: readonly Draft[], { platform, karpenter, externalSecrets }: Target): void {
  const isCozystack = (draft: Draft): boolean => draft.get(["apiVersion"]) === API_VERSION;
  const others = drafts.filter((draft) => !isCozystack(draft));
  if (platform) upgradeCozystack(drafts.filter(isCozystack), platform);
  if (karpenter) upgradeKarpenter(others, karpenter);
  if (externalSecrets === "v1") others.forEach(upgradeExternalSecrets);
}

/** Whether `convert` would change a manifest on its way to `target`. */
export function isOldForm(manifest: Fields, target: Target = NEWEST): boolean {
  return upgraded(manifest, target).isChanged;
}

export function upgraded(manifest: Fields, target: Target): Draft {
  const draft = new Draft(Tree.of(manifest), "");
  upgrade([draft], target);
  return draft;
}
