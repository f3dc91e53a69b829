import { createHash } from "node:crypto";
import { bodyJson } from "../../platform/body-json";
import { revisionAnnotation } from "../../platform/stack-description";
import { Deferred, type Fields, forEachLeaf, type Path, startsWith, withValueAt } from "../../platform/values";
import { Computed } from "./expression";
import { unsortableMaps } from "./provider-limits";
import { interpolated } from "./text";

const REVISION_LENGTH = 16;
const BLANK_REVISION = new RegExp(`(?<=[{,])"${revisionAnnotation("")}":`);

/** A manifest as the arguments of a `kubectl_manifest`. */
export interface Body {
  readonly yamlBody: string;
  readonly sensitiveFields: string[];
  /** The revision itself, or where the manifest has tokens the expression that computes it. */
  readonly revision: string | { readonly expression: string };
}

/** A value as a Terraform template that gives its JSON. */
export function jsonTemplate(value: unknown): string {
  return bodyJson(value, (deferred) => (deferred instanceof Computed ? deferred.template : "null"));
}

export function shortHash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, REVISION_LENGTH);
}

/**
 * The provider records an update that the API refused as done, and afterwards compares only the keys that the live
 * object has. So each revision adds a key of its own, an annotation: while that is missing, every plan sends it again.
 */
export function renderBody(manifest: Fields, secretFields: readonly Path[]): Body {
  const inputs: string[] = [];
  const secrets = [...secretFields];
  forEachLeaf(manifest, (leaf, path) => {
    if (leaf instanceof Computed) inputs.push(...leaf.inputs);
    if (leaf instanceof Deferred && leaf.isSecret) secrets.push(path);
  });
  // A revision that is computed from a secret could be guessed back, so plans must not print it.
  if (secrets.length > 0) secrets.push(["metadata", "annotations"]);

  const unrevised = jsonTemplate(withValueAt(manifest, ["metadata", "annotations", revisionAnnotation("")], ""));
  const hash = shortHash(unrevised);
  // Quotes inside text are escaped, so this can only be the key.
  const withRevision = (revision: string): string =>
    unrevised.replace(BLANK_REVISION, () => `"${revisionAnnotation(revision)}":`);
  const sensitiveFields = maskable([...secrets, ...unsortableMaps(manifest)]);
  if (inputs.length === 0) return { yamlBody: withRevision(hash), sensitiveFields, revision: hash };

  const expression = `substr(sha256(jsonencode(["${hash}", ${inputs.join(", ")}])), 0, ${REVISION_LENGTH})`;
  return {
    yamlBody: withRevision(interpolated(expression)),
    sensitiveFields,
    revision: { expression },
  };
}

/** The provider splits a path on dots and cannot enter a list, so in those places the enclosing field is masked. */
function maskable(paths: readonly Path[]): string[] {
  const reachable = paths.map((path) => {
    const end = path.findIndex((key) => typeof key === "number" || !/^[\w/:@-]+$/.test(key));
    return end < 0 ? path : path.slice(0, end);
  });
  const outermost = reachable.filter(
    (path) => !reachable.some((other) => other.length < path.length && startsWith(path, other)),
  );
  return [...new Set(outermost.map((path) => path.join(".")))].sort();
}
