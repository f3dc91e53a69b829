import { SHORT_HASH_LENGTH, shortHash } from "../../core/basics/hash";
import { bodyJson } from "../../core/yaml/body-json";
import { revisionAnnotation } from "../../core/contract/annotations";
import {
  Deferred,
  type Fields,
  forEachLeaf,
  isFields,
  type Path,
  startsWith,
  valueAt,
  withValueAt,
} from "../../core/basics/values";
import { Computed, FetchedSecret } from "./expression";
import { unsortableMaps } from "./provider-limits";
import { interpolated, literal, quoted } from "./text";

const BLANK_REVISION = new RegExp(`(?<=[{,])"${revisionAnnotation("")}":`);

/** A manifest as the arguments of a `kubectl_manifest`. */
export interface Body {
  readonly yamlBody: string;
  readonly sensitiveFields: string[];
  readonly holdsSecret: boolean;
  /** The revision itself, or where the manifest has tokens the expression that computes it. */
  readonly revision: string | { readonly expression: string };
}

/** The Terraform template that gives a token's JSON. */
export function tokenTemplate(token: Deferred): string {
  return token instanceof Computed ? token.template : "null";
}

/** A value as a Terraform template that gives its JSON. */
export function jsonTemplate(value: unknown): string {
  return bodyJson(value, tokenTemplate);
}

/**
 * Renders a manifest with its revision. The provider records an update that the API refused as done, and then compares
 * only the keys that the live object has. So each revision adds an annotation with a new key: until the live object has
 * it, every plan sends the manifest again. `marks` are the stack's other annotations.
 */
export function renderBody(manifest: Fields, secretFields: readonly Path[], marks: Fields): Body {
  const inputs: string[] = [];
  const fetched: FetchedSecret[] = [];
  const secrets = [...secretFields];
  forEachLeaf(manifest, (leaf, path) => {
    // A new revision runs a Job again, so its revision must not depend on which of its values count as secrets.
    if (leaf instanceof FetchedSecret && manifest.kind === "Job") fetched.push(leaf);
    else if (leaf instanceof Computed) inputs.push(...leaf.inputs);
    if (leaf instanceof Deferred && leaf.isSecret) secrets.push(path);
  });
  // A secret could be guessed from a revision that is computed from it, so plans must not print the revision.
  const holdsSecret = secrets.length > 0;
  if (holdsSecret) secrets.push(["metadata", "annotations"]);

  const place = ["metadata", "annotations"];
  const own = valueAt(manifest, place);
  const annotations = { ...(isFields(own) ? own : {}), ...marks, [revisionAnnotation("")]: "" };
  const unrevised = jsonTemplate(withValueAt(manifest, place, annotations));
  const hash = shortHash(unrevised);
  // Quotes inside text are escaped, so the pattern can match only the annotation's key.
  const withRevision = (revision: string): string =>
    unrevised.replace(BLANK_REVISION, () => `"${revisionAnnotation(revision)}":`);
  const sensitiveFields = maskable([...secrets, ...unsortableMaps(manifest)]);
  if (inputs.length + fetched.length === 0)
    return { yamlBody: withRevision(hash), sensitiveFields, holdsSecret, revision: hash };

  const ofText = fetched.length === 0 ? quoted(hash) : shortHashOf(quotedWith(unrevised, fetched));
  const expression = inputs.length === 0 ? ofText : shortHashOf(`jsonencode([${ofText}, ${inputs.join(", ")}])`);
  return {
    yamlBody: withRevision(interpolated(expression)),
    sensitiveFields,
    holdsSecret,
    revision: { expression },
  };
}

/** The expression for the `shortHash` of an expression. */
function shortHashOf(expression: string): string {
  return `substr(sha256(${expression}), 0, ${SHORT_HASH_LENGTH})`;
}

/** The expression for a template's own text, with only these secrets filled in. */
function quotedWith(template: string, secrets: readonly FetchedSecret[]): string {
  return secrets.reduce(
    (text, secret) => text.replace(literal(secret.template), () => secret.template),
    quoted(template),
  );
}

/**
 * The paths for `sensitive_fields`. The provider splits paths on dots and cannot enter lists, so for such keys the
 * enclosing field is masked.
 */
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
