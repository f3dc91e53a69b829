import type { Platform } from "../releases";
import { childField, defaultOn, type Field } from "../schema/field";
import { Deferred, type Fields, forEachLeaf, isFields, isList, mapValues, type Path } from "../values";
import { MARKS } from "./report";
import { kindOf, manifestField, type Subject } from "./subject";

/** Stands for a value that must not be shown. It does not hold the value: equal values get the same instance. */
class Concealed extends Deferred {
  readonly isSecret = true;

  constructor(
    readonly mark: string,
    readonly serial: number,
  ) {
    super();
  }
}

/** For fields that no declaration describes. */
const SECRET_KEY = /(passw(or)?d|passphrase|secret|token|(access|secret|api|private)[-_]?key)$/i;

/** Shorter text turns up by chance. */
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
  const isOurs = (leaf: string): boolean => [before, after].some((version) => leavesOf(version?.body).has(leaf));

  function markOf(value: unknown, path: Path, field: Field | undefined): string | undefined {
    if (value === null || value === undefined || value instanceof Deferred) return undefined;
    if (isCoreSecret && (path[0] === "data" || path[0] === "stringData")) return MARKS.secret;
    if (value === "" || (field && value === defaultOn(field, platform))) return undefined;
    const place = path.join(".");
    if (field?.facts.secret === "always" || masks.includes(place)) return MARKS.secret;
    if (after?.literals?.has(leafOf(value, path))) return undefined;
    if (typeof value === "string" && traced.some((secret) => value.includes(secret))) return MARKS.secret;

    // What someone put there outside Terraform has no mask to say whether it is a secret.
    if (field?.facts.secret === "optional" && !isOurs(leafOf(value, path))) return MARKS.hidden;
    if (!field && typeof value !== "boolean" && SECRET_KEY.test(String(path.at(-1)))) return MARKS.hidden;
    // The provider masks a whole list or map for one secret inside, and the state does not say which.
    const isEnclosed = masks.some((mask) => place.startsWith(`${mask}.`));
    return isEnclosed && mayBeSecret(value, path, field) ? MARKS.hidden : undefined;
  }

  const instances = new Map<unknown, Concealed>();
  function conceal(value: unknown, path: Path, field: Field | undefined): unknown {
    // A secret field of the wrong shape is a secret throughout.
    const inside = (key: string | number): Field | undefined => (field?.facts.secret ? field : childField(field, key));
    if (isList(value)) return value.map((item, index) => conceal(item, [...path, index], inside(index)));
    if (isFields(value)) return mapValues(value, (child, key) => conceal(child, [...path, key], inside(key)));
    const mark = markOf(value, path, field);
    if (mark === undefined) return value;
    const instance = instances.get(value) ?? new Concealed(mark, instances.size + 1);
    instances.set(value, instance);
    return instance;
  }
  return (content) => conceal(content, [], root) as Fields;
}

/** No secret is a switch, the name that identifies an item, or by its declaration a number or one of some choices. */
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

/** A value for a kind's own functions, in which different secrets are different texts. */
export function withStandIns(value: unknown): unknown {
  return mapLeaves(value, (leaf) => (leaf instanceof Concealed ? `(secret ${leaf.serial})` : leaf));
}

function mapLeaves(value: unknown, replace: (leaf: Deferred) => unknown): unknown {
  if (value instanceof Deferred) return replace(value);
  if (isList(value)) return value.map((item) => mapLeaves(item, replace));
  return isFields(value) ? mapValues(value, (child) => mapLeaves(child, replace)) : value;
}
