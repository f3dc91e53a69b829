import { childOf, type Fields, isFields } from "../basics/values";
import { LAST_APPLIED } from "./exported";
import type { LiveObject } from "./live-object";

/** The spec after a client-side apply: lists are replaced, and a key is removed only if the last apply had sent it. */
export function appliedSpec(live: LiveObject, spec: Fields): Fields {
  return merge(live.spec, lastAppliedSpec(live), spec) as Fields;
}

function merge(live: unknown, lastApplied: unknown, desired: unknown): unknown {
  if (!isFields(live) || !isFields(desired)) return desired;
  const kept = Object.entries(live).filter(
    ([key]) => !Object.hasOwn(desired, key) && childOf(lastApplied, key) === undefined,
  );
  const sent = Object.entries(desired)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => [key, merge(childOf(live, key), childOf(lastApplied, key), value)] as const);
  return Object.fromEntries([...kept, ...sent]);
}

export function lastAppliedSpec(live: LiveObject): unknown {
  return lastAppliedManifest(live)?.spec;
}

export function lastAppliedManifest(live: LiveObject): Fields | undefined {
  try {
    const manifest: unknown = JSON.parse(live.metadata.annotations?.[LAST_APPLIED] ?? "");
    return isFields(manifest) ? manifest : undefined;
  } catch {
    return undefined;
  }
}
