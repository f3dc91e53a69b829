import { hash as digest } from "node:crypto";
import type { LiveObject } from "../kubernetes/live-object";
import { childOf, isFields, isList, valueAt } from "../basics/values";
import type { Deployed, Subject } from "./subject";
import { revisionAnnotation, revisionIn } from "../contract/annotations";

// The provider never compares a manifest with the live object. After an apply it records a hash of each live value
// that the manifest has a key for, and it sends the manifest again only when those hashes change.

/** Whether the provider's refresh would see drift. If so, a deploy sends the manifest even though it is unchanged. */
export function providerSeesDrift(deployed: Deployed, live: LiveObject, ignoreFields: readonly string[] = []): boolean {
  if (deployed.uid !== undefined && deployed.uid !== live.metadata.uid) return true;
  // Terraform normalizes the text that it stores, and with it the keys in a fingerprint.
  return fingerprintOf(deployed, live, ignoreFields).normalize() !== deployed.fingerprint?.normalize();
}

/** Whether a refresh would change what the state records of the object. */
export function needsRefresh({ before, after, live }: Subject): boolean {
  return before !== undefined && (!live || providerSeesDrift(before, live, after?.ignoreFields));
}

/** Whether the state records an update that the API refused. Its revision then never reached the live object. */
export function isPending({ body, fingerprint = "" }: Deployed, live: LiveObject): boolean {
  const revision = revisionIn(valueAt(body, ["metadata", "annotations"]));
  if (revision === undefined) return false;
  const key = revisionAnnotation(revision);
  return childOf(live.metadata.annotations, key) === undefined && !fingerprint.includes(key);
}

/** Whether the object had these annotations just after the last apply that succeeded. */
export function wasAppliedWith(
  fingerprint: string | undefined,
  annotations: Readonly<Record<string, string>>,
): boolean {
  const lines = new Set(fingerprint?.split("\n"));
  return Object.entries(annotations).every(([key, value]) => lines.has(`metadata.annotations.${key}=${hash(value)}`));
}

const NEVER_HASHED = [
  "status",
  ...["finalizers", "initializers", "ownerReferences", "creationTimestamp", "generation", "resourceVersion", "uid"]
    .concat("managedFields", "annotations.kubectl.kubernetes.io/last-applied-configuration")
    .map((key) => `metadata.${key}`),
];

/** What the provider records of the live object. */
export function fingerprintOf(
  { body, kind, apiVersion }: Deployed,
  live: LiveObject,
  ignored: readonly string[],
): string {
  const values = flatten(live);
  const skipped = [...NEVER_HASHED, ...ignored].map((field) => `${field}.`);
  const isSecret = kind === "Secret" && apiVersion === "v1";
  const keys = [...flatten(body).keys()].map((key) => (isSecret ? key.replace(/^stringData\./, "data.") : key));
  return [...new Set(keys)]
    .filter((key) => values.has(key) && !skipped.some((prefix) => `${key}.`.startsWith(prefix)))
    .map((key) => ({ key, bytes: Buffer.from(key) }))
    .sort((a, b) => a.bytes.compare(b.bytes))
    .map(({ key }) => `${key}=${hash(values.get(key) ?? "")}`)
    .join("\n");
}

function hash(text: string): string {
  return digest("sha256", trimmed(text));
}

/** As Go trims. Unlike JavaScript, it keeps a byte order mark and drops U+0085. */
function trimmed(text: string): string {
  const isSpace = (index: number): boolean => /\p{White_Space}/u.test(text.charAt(index));
  let [start, end] = [0, text.length];
  while (isSpace(start)) start++;
  while (end > start && isSpace(end - 1)) end--;
  return text.slice(start, end);
}

/** Go gives a fraction an exponent of at least two digits, below 0.0001 and from a million up. */
function printed(value: unknown): string {
  if (typeof value === "string") return value;
  const isPlain =
    typeof value !== "number" || Number.isInteger(value) || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6);
  return isPlain ? String(value) : value.toExponential().replace(/(?<=e[-+])\d$/, "0$&");
}

/** Each value as Go prints it, by its dotted path. */
function flatten(parent: object, prefix = "", into = new Map<string, string>()): Map<string, string> {
  if (isList(parent)) into.set(`${prefix}#`, String(parent.length));
  for (const [key, value] of Object.entries(parent)) {
    if (isList(value) || isFields(value)) flatten(value, `${prefix}${key}.`, into);
    else if (value !== null) into.set(prefix + key, printed(value));
    else if (prefix !== "") into.set(prefix + key, "<invalid reflect.Value>");
  }
  return into;
}
