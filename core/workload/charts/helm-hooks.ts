import { type Fields, valueAt } from "../../basics/values";
import { CRD } from "../../kubernetes/built-in-kinds";

// The annotations with which a chart marks its hooks, read as Helm reads them.

export const HOOK_PHASES = ["pre", "post"] as const;

export type HookPhase = (typeof HOOK_PHASES)[number];
export type HookEvent = "install" | "upgrade";
export type DeletePolicy = "before-hook-creation" | "hook-succeeded" | "hook-failed";

function wordsIn(manifest: Fields, annotation: string): string[] {
  const text = valueAt(manifest, ["metadata", "annotations", annotation]);
  return typeof text === "string" ? text.split(",").map((word) => word.trim().toLowerCase()) : [];
}

/** Such as `pre-install` and `test`. */
export function hookEventsOf(manifest: Fields): string[] {
  return wordsIn(manifest, "helm.sh/hook");
}

/** A CRD is a hook only to be applied first, which it is anyway. */
export function isHook(manifest: Fields): boolean {
  return hookEventsOf(manifest).length > 0 && manifest.kind !== CRD;
}

export function hasDeletePolicy(hook: Fields, policy: DeletePolicy): boolean {
  const policies = wordsIn(hook, "helm.sh/hook-delete-policy");
  return policies.length > 0 ? policies.includes(policy) : policy === "before-hook-creation";
}

/** By weight, then by name, and otherwise in the order of `helm template`, which is by kind. */
export function inHookOrder(hooks: readonly Fields[]): Fields[] {
  const weightOf = (hook: Fields): number =>
    Number(/^[-+]?\d+$/.exec(wordsIn(hook, "helm.sh/hook-weight").join()) ?? 0);
  const nameOf = (hook: Fields): string => String(valueAt(hook, ["metadata", "name"]));
  const byName = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return hooks.toSorted((a, b) => weightOf(a) - weightOf(b) || byName(nameOf(a), nameOf(b)));
}
