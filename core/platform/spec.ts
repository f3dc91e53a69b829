import type { Kind } from "./kind";
import { type Platform, PLATFORMS } from "./releases";
import { defaultOn, type Field, fieldOf, forEachField, mapFields } from "./schema/field";
import { Deferred, type Fields, isFields, isList, mapValues, type Path, valueAt, withValueAt } from "../basics/values";

/**
 * The spec that a construct sends: what the user wrote, in the chart's spelling, plus the keys that the chart requires.
 */
export function completeSpec(kind: Kind, written: Fields, platform: Platform): Fields {
  return mapFields(fieldOf(kind.schema), written, (field, value) => {
    if (field.type !== "object" || !isFields(value)) return field.facts.mend?.(value) ?? value;
    const completed = { ...value };
    for (const [key, child] of field.fields) {
      if (child.facts.sent !== undefined && completed[key] === undefined) completed[key] = defaultOn(child, platform);
    }
    return completed;
  }) as Fields;
}

/** The spec as the chart sees it, with every default filled in. The defaults are shared: do not change the result. */
export function effectiveSpec(kind: Kind, spec: Fields, platform: Platform): Fields {
  return withDefaults(fieldOf(kind.schema), mergedSpec(kind, spec, platform), platform) as Fields;
}

/** The spec as Helm checks it: without the nulls that change nothing, and with what the chart merges in. */
export function mergedSpec(kind: Kind, spec: Fields, platform: Platform): Fields {
  const written = withoutHarmlessNulls(kind, spec);
  return kind.merged?.(written, platform) ?? written;
}

export function withoutHarmlessNulls({ takesNull = [] }: Kind, spec: Fields): Fields {
  return takesNull.reduce((result, dotted) => {
    const path = dotted.split(".");
    return valueAt(result, path) === null ? (withValueAt(result, path, undefined) as Fields) : result;
  }, spec);
}

function withDefaults(field: Field, value: unknown, platform: Platform): unknown {
  if (field.type === "list" && isList(value)) return value.map((item) => withDefaults(field.item, item, platform));
  if (!isFields(value)) return value;
  if (field.type === "map") {
    // Helm merges a map over its default, where it replaces a list.
    const entries = { ...(defaultOn(field, platform) as Fields | undefined), ...value };
    return mapValues(entries, (entry) => withDefaults(field.item, entry, platform));
  }
  if (field.type !== "object") return value;
  const filled = { ...value };
  for (const [key, child] of field.fields) {
    const own = filled[key] === undefined ? fullDefault(child, platform) : withDefaults(child, filled[key], platform);
    if (own !== undefined) filled[key] = own;
  }
  return filled;
}

const fullDefaults = new Map(PLATFORMS.map((platform) => [platform, new Map<Field, unknown>()]));

/** Most of an effective spec is the same for every object of its kind, so each default is expanded once. */
function fullDefault(field: Field, platform: Platform): unknown {
  const known = fullDefaults.get(platform);
  if (!known?.has(field)) known?.set(field, withDefaults(field, defaultOn(field, platform), platform));
  return known?.get(field);
}

/** The paths at which the spec has plain text in a secret field. Empty text and a chart's placeholder do not count. */
export function literalSecretPaths(kind: Kind, spec: Fields, level: "always" | "any"): Path[] {
  const paths: Path[] = [];
  forEachField(fieldOf(kind.schema), spec, (field, value, path) => {
    const isSecret = level === "any" ? field.facts.secret !== undefined : field.facts.secret === level;
    if (!isSecret || value instanceof Deferred) return;
    if (!["", field.default, ...Object.values(field.facts.defaultOn ?? {})].includes(value)) paths.push(path);
  });
  return paths;
}

class UnknownValue extends Error {}
const UNKNOWN_VALUE = new UnknownValue();

/** Marks a value that no rule should judge. */
export class Unknown extends Deferred {
  readonly isSecret = false;
}

/** A copy for rules to read. A secret reads as placeholder text, and any other deferred value aborts `ifKnown`. */
export function guarded<T>(value: T, read: (deferred: Deferred) => unknown = throwUnknown): T {
  if (!isFields(value) && !isList(value)) return value;
  const copy = isList(value) ? [] : {};
  for (const [key, child] of Object.entries(value)) {
    const access = !(child instanceof Deferred)
      ? { value: guarded(child, read) }
      : child.isSecret
        ? { value: "secret" }
        : { get: (): unknown => read(child) };
    Object.defineProperty(copy, key, { enumerable: true, ...access });
  }
  return copy as T;
}

function throwUnknown(): never {
  throw UNKNOWN_VALUE;
}

/** The result of `read`, or `undefined` if it needs a value of a `guarded` spec that is not known yet. */
export function ifKnown<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error === UNKNOWN_VALUE) return undefined;
    throw error;
  }
}

/** Calls a kind's function, and returns `undefined` if it fails on a malformed spec. The cloud stores any spec. */
export function unlessMalformed<T>(compute: () => T): T | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof TypeError || error instanceof RangeError) return undefined;
    throw error;
  }
}
