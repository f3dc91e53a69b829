import { createHash } from "node:crypto";
import type { LiveObject } from "../live-object";
import { BOOKKEEPING } from "../stack-description";
import { childOf, isFields, isList, valueAt } from "../values";
import type { Deployed } from "./subject";

// The provider never compares a manifest with the live object. After an apply it records a hash of each live value
// that the manifest has a key for, and it sends the manifest again only when those hashes change.

/** Whether the provider's refresh would see a change, and so a deploy would send the manifest even if it is the same. */
export function providerSeesDrift(deployed: Deployed, live: LiveObject, ignoreFields: readonly string[] = []): boolean {
  if (deployed.uid !== undefined && deployed.uid !== live.metadata.uid) return true;
  return fingerprintOf(deployed, live, ignoreFields) !== deployed.fingerprint;
}

/** Whether the state records an update that the API refused. Its revision then never reached the live object. */
export function isPending({ body, fingerprint = "" }: Deployed, live: LiveObject): boolean {
  const annotations = valueAt(body, ["metadata", "annotations"]);
  const revision = Object.keys(isFields(annotations) ? annotations : {}).find((key) =>
    key.startsWith(`${BOOKKEEPING.annotationPrefix}revision-`),
  );
  if (revision === undefined) return false;
  return childOf(live.metadata.annotations, revision) === undefined && !fingerprint.includes(revision);
}

const NEVER_HASHED = [
  "status",
  ...["finalizers", "initializers", "ownerReferences", "creationTimestamp", "generation", "resourceVersion", "uid"]
    .concat("managedFields", "annotations.kubectl.kubernetes.io/last-applied-configuration")
    .map((key) => `metadata.${key}`),
];

function fingerprintOf({ body, kind, apiVersion }: Deployed, live: LiveObject, ignored: readonly string[]): string {
  const values = flatten(live);
  const skipped = [...NEVER_HASHED, ...ignored];
  const isSecret = kind === "Secret" && apiVersion === "v1";
  const keys = [...flatten(body).keys()].map((key) => (isSecret ? key.replace(/^stringData\./, "data.") : key));
  return [...new Set(keys)]
    .filter((key) => values.has(key) && !skipped.some((field) => key === field || key.startsWith(`${field}.`)))
    .sort()
    .map((key) => `${key}=${hash(values.get(key) ?? "")}`)
    .join("\n");
}

function hash(text: string): string {
  return createHash("sha256").update(text.trim()).digest("hex");
}

/** Each value as Go prints it, by its dotted path. */
function flatten(value: unknown, path: string[] = [], into = new Map<string, string>()): Map<string, string> {
  if (isList(value)) into.set([...path, "#"].join("."), String(value.length));
  if (isList(value) || isFields(value)) {
    for (const [key, child] of Object.entries(value)) flatten(child, [...path, key], into);
  } else if (value !== null) into.set(path.join("."), typeof value === "string" ? value : JSON.stringify(value));
  else if (path.length > 1) into.set(path.join("."), "<invalid reflect.Value>");
  return into;
}
