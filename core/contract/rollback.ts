import { shortHash } from "../basics/hash";
import { canonicalJson, hasDeferred, isFields } from "../basics/values";
import type { Step } from "../platform/differences";

/** What `rollback` tells the guard about the configuration that it has made. */
export interface Rollback {
  /** The revision that is put back. */
  readonly revision: number;
  readonly undone: readonly Undone[];
}

/** A change that a rollback takes back. It is stored: see format.ts. */
export interface Undone {
  /** The object's key. */
  readonly object: string;
  /** The place in the manifest. Empty for the whole object. */
  readonly steps: readonly Step[];
  /** The `traceValue` of what was there before the rollback. */
  readonly trace: string;
}

/** Enough to recognise a value again. Of a map, and of anything with a secret in it, that is only its presence. */
export function traceValue(value: unknown): string {
  if (value === undefined || value === null) return "absent";
  return isFields(value) || hasDeferred(value) ? "present" : shortHash(canonicalJson(value));
}

export function hasTrace(value: unknown, trace: string): boolean {
  return trace === "present" ? traceValue(value) !== "absent" : traceValue(value) === trace;
}
