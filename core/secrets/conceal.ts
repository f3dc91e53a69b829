import type { Platform } from "../platform/releases";
import { childField, defaultOn, type Field } from "../platform/schema/field";
import {
  Deferred,
  type Fields,
  forEachLeaf,
  formatPath,
  isFields,
  isList,
  mapValues,
  type Path,
} from "../basics/values";
import type { Suspicion } from "../platform/secrets";
import { plainSecrets } from "./plain-secrets";
import { MARKS } from "../basics/placeholders";
import { kindOf, manifestField, type Subject } from "../terraform/subject";

/** A value that must not be shown. It does not hold the value, but equal values get the same instance. */
class Concealed extends Deferred {
  readonly isSecret = true;

  constructor(
    readonly mark: string,
    readonly serial: number,
  ) {
    super();
  }
}

/** Shorter secrets are not searched for inside other values, where they would match by chance. */
const SHORTEST_TRACED_SECRET = 6;

export type Conceal = (content: Fields) => Fields;

/**
 * Replaces the secrets in any version of one object, before anything compares or quotes it.
 * `variables` are the values of the stack's sensitive variables.
 */
export function concealer({ before, after }: Subject, platform: Platform, variables: readonly string[]): Conceal {
  const type = after ?? before;
  const root = manifestField(type && kindOf(type));
  const isCoreSecret = type?.kind === "Secret" && type.apiVersion === "v1";
  const masks = [...(before?.sensitiveFields ?? []), ...(after?.sensitiveFields ?? [])];
  const traced = variables.filter((secret) => secret.length >= SHORTEST_TRACED_SECRET);
  let ours: Set<string>[] | undefined;
  const isOurs = (leaf: string): boolean =>
    (ours ??= [leavesOf(before?.body), leavesOf(after?.body)]).some((leaves) => leaves.has(leaf));

  function markOf(value: unknown, path: Path, field: Field | undefined, suspicion?: Suspicion): string | undefined {
    if (value === null || value === undefined || value instanceof Deferred) return undefined;
    if (isCoreSecret && (path[0] === "data" || path[0] === "stringData")) return MARKS.secret;
    if (value === "" || (field && value === defaultOn(field, platform))) return undefined;
    const place = path.join(".");
    if (field?.facts.secret === "always" || masks.includes(place)) return MARKS.secret;
    if (suspicion === "likely") return MARKS.hidden;
    if (after?.literals?.has(leafOf(value, path))) return undefined;
    if (typeof value === "string" && traced.some((secret) => value.includes(secret))) return MARKS.secret;

    // Hide a doubtful value that was set outside Terraform, as no `sensitive_fields` says whether it is a secret.
    const isDoubtful = suspicion === "possible" || field?.facts.secret === "optional";
    if (isDoubtful && !isOurs(leafOf(value, path))) return MARKS.hidden;
    // The provider masks a whole list or map for one secret inside, and the state does not say which.
    const isEnclosed = masks.some((mask) => place.startsWith(`${mask}.`));
    return isEnclosed && mayBeSecret(value, path, field) ? MARKS.hidden : undefined;
  }

  const instances = new Map<unknown, Concealed>();
  return (content) => {
    const suspicionAt = suspicionsIn({ ...content, apiVersion: type?.apiVersion, kind: type?.kind });
    function conceal(value: unknown, path: Path, field: Field | undefined): unknown {
      // A secret field of the wrong shape is a secret throughout.
      const inside = (key: string | number): Field | undefined =>
        field?.facts.secret ? field : childField(field, key);
      if (isList(value)) return value.map((item, index) => conceal(item, [...path, index], inside(index)));
      if (isFields(value)) return mapValues(value, (child, key) => conceal(child, [...path, key], inside(key)));
      const mark = markOf(value, path, field, suspicionAt(path));
      if (mark === undefined) return value;
      const instance = instances.get(value) ?? new Concealed(mark, instances.size + 1);
      instances.set(value, instance);
      return instance;
    }
    return conceal(content, [], root) as Fields;
  };
}

function suspicionsIn(manifest: Fields): (path: Path) => Suspicion | undefined {
  const placesOf = (least: Suspicion): Set<string> => new Set(plainSecrets(manifest, least).map(formatPath));
  const possible = placesOf("possible");
  if (possible.size === 0) return () => undefined;
  const likely = placesOf("likely");
  return (path) => {
    const place = formatPath(path);
    if (likely.has(place)) return "likely";
    return possible.has(place) ? "possible" : undefined;
  };
}

/** False for values that are never secrets: booleans, item names, and declared numbers, quantities and choices. */
function mayBeSecret(value: unknown, path: Path, field: Field | undefined): boolean {
  if (typeof value === "boolean" || (path.at(-1) === "name" && typeof path.at(-2) === "number")) return false;
  if (field?.type === "quantity" || (field?.type === "integer" && typeof value === "number")) return false;
  return !(field?.type === "string" && field.choices?.includes(value as string));
}

/** Each value of a manifest together with its place. Positions are left out, since the items of a list can move. */
export function leavesOf(manifest: unknown): Set<string> {
  const leaves = new Set<string>();
  forEachLeaf(manifest, (value, path) => leaves.add(leafOf(value, path)));
  return leaves;
}

function leafOf(value: unknown, path: Path): string {
  return JSON.stringify([path.filter((key) => typeof key === "string"), value]);
}

/** A value as a report gives it. */
export function withMarks(value: unknown): unknown {
  return mapLeaves(value, (leaf) => (leaf instanceof Concealed ? leaf.mark : MARKS.unknown));
}

/** Replaces concealed values with text for a kind's own functions. Different secrets get different text. */
export function withStandIns(value: unknown): unknown {
  return mapLeaves(value, (leaf) => (leaf instanceof Concealed ? `(secret ${leaf.serial})` : leaf));
}

function mapLeaves(value: unknown, replace: (leaf: Deferred) => unknown): unknown {
  if (value instanceof Deferred) return replace(value);
  if (isList(value)) return value.map((item) => mapLeaves(item, replace));
  return isFields(value) ? mapValues(value, (child) => mapLeaves(child, replace)) : value;
}
