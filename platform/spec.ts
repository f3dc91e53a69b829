import type { Kind } from "./kind";
import type { Platform } from "./releases";
import { defaultOn, type Field, fieldOf, forEachField, mapFields } from "./schema/field";
import { Deferred, type Fields, isFields, isList, type Path } from "./values";

/** What a construct sends: what the user wrote, respelled, plus the keys that the chart cannot do without. */
export function completeSpec(kind: Kind, written: Fields, platform: Platform): Fields {
  return mapFields(fieldOf(kind.schema), written, (field, value) =>
    withAbsent(field, field.facts.mend?.(value) ?? value, platform, (child) => child.facts.sent !== undefined),
  ) as Fields;
}

/** The spec as the chart sees it, with every default filled in. */
export function effectiveSpec(kind: Kind, spec: Fields, platform: Platform): Fields {
  return mapFields(fieldOf(kind.schema), kind.merged?.(spec, platform) ?? spec, (field, value) => {
    const fallback = defaultOn(field, platform);
    // Helm merges a map over its default, where it replaces a list.
    if (field.type === "map" && isFields(value) && isFields(fallback)) return { ...fallback, ...value };
    return withAbsent(field, value, platform, () => true);
  }) as Fields;
}

function withAbsent(field: Field, value: unknown, platform: Platform, wanted: (child: Field) => boolean): unknown {
  if (field.type !== "object" || !isFields(value)) return value;
  const filled = { ...value };
  for (const [key, child] of field.fields) {
    const fallback = filled[key] === undefined && wanted(child) ? defaultOn(child, platform) : undefined;
    if (fallback !== undefined) filled[key] = fallback;
  }
  return filled;
}

/** The paths at which the spec has text in a secret field. Empty text and a chart's placeholder are no secret. */
export function literalSecretPaths(kind: Kind, spec: Fields, level: "always" | "any"): Path[] {
  const paths: Path[] = [];
  forEachField(fieldOf(kind.schema), spec, (field, value, path) => {
    const isSecret = level === "any" ? field.facts.secret !== undefined : field.facts.secret === level;
    const isDefault =
      value === "" || value === field.default || Object.values(field.facts.defaultOn ?? {}).includes(value);
    if (isSecret && !isDefault && !(value instanceof Deferred)) paths.push(path);
  });
  return paths;
}

class UnknownValue extends Error {}
const UNKNOWN_VALUE = new UnknownValue();

/** Marks a value that no rule should judge. */
export class Unknown extends Deferred {
  readonly isSecret = false;
}

/** A copy in which a secret reads as some text, and reading any other deferred value ends the enclosing `ifKnown`. */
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
