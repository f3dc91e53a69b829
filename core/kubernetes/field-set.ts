import { childOf, type Fields, isFields, isList, mapValues } from "../basics/values";
import type { LiveObject } from "./live-object";

/** The fields that one manager owns, as `fieldsV1` writes them: `f:name` is a key, and `k:{…}` an item of a list. */
export interface FieldSet {
  readonly [step: string]: FieldSet;
}

/** One entry of an object's `managedFields`. */
export interface FieldsEntry {
  readonly manager: string;
  readonly operation: string;
  readonly apiVersion: string;
  readonly subresource?: string;
  readonly fieldsV1?: FieldSet;
}

/** Stands for a map or an item itself, beside its children. */
const ITSELF = ".";

export function managedFieldsOf(object: LiveObject): readonly FieldsEntry[] {
  return (childOf(object.metadata, "managedFields") ?? []) as readonly FieldsEntry[];
}

/** The set of the value at `path`, which leads through maps only, and of every key inside that value. */
export function setAt(path: readonly string[], value?: unknown): FieldSet {
  const [key, ...rest] = path;
  if (key !== undefined) return { [`f:${key}`]: setAt(rest, value) };
  if (!isFields(value)) return {};
  return union({ [ITSELF]: {} }, ...Object.entries(value).map(([name, child]) => setAt([name], child)));
}

/** The keys that a set has of one of the object's top-level maps. */
export function keysIn(set: FieldSet | undefined, map: string): string[] {
  return Object.keys(set?.[`f:${map}`] ?? {}).flatMap((step) => (step.startsWith("f:") ? [step.slice(2)] : []));
}

export function union(...sets: readonly FieldSet[]): FieldSet {
  const steps: Fields = Object.fromEntries(sets.flatMap((set) => Object.entries(set)));
  return mapValues(steps, (_child, step) => union(...sets.flatMap((set) => set[step] ?? [])));
}

/**
 * `set` without what `other` has. An item that `manifest` lacks goes whole, and an emptied map too: their remains would
 * keep them in the object. In an item that stays, a field that only `set` has stays too, such as an image set by hand.
 */
export function difference(set: FieldSet, other: FieldSet, manifest: unknown): FieldSet {
  const kept = Object.entries(set).flatMap(([step, child]): [string, FieldSet][] => {
    const shared = other[step];
    if (!shared) return [[step, child]];
    const declared = follow(manifest, step);
    const rest = step.startsWith("f:") || declared !== undefined ? difference(child, shared, declared) : {};
    return Object.keys(rest).some((inner) => inner !== ITSELF) ? [[step, rest]] : [];
  });
  return Object.fromEntries(kept);
}

/** The part of a manifest that a step leads to. A manifest may leave out an item's key that has a default. */
function follow(value: unknown, step: string): unknown {
  if (step.startsWith("f:")) return childOf(value, step.slice(2));
  if (!step.startsWith("k:") || !isList(value)) return undefined;
  const keys = Object.entries(JSON.parse(step.slice(2)) as Fields);
  return value.find((item) => keys.every(([key, wanted]) => (childOf(item, key) ?? wanted) === wanted));
}

/** Each field as the API names it in a conflict: `.spec.containers[name="web"].image`. */
export function fieldPaths(set: FieldSet, prefix = ""): string[] {
  return Object.entries(set).flatMap(([step, child]) => {
    if (step === ITSELF) return [prefix];
    const path = prefix + spelled(step);
    return Object.keys(child).length === 0 ? [path] : fieldPaths(child, path);
  });
}

function spelled(step: string): string {
  const text = step.slice(2);
  if (step.startsWith("f:")) return `.${text}`;
  if (!step.startsWith("k:")) return step.startsWith("v:") ? `[=${text}]` : `[${text}]`;
  const keys = Object.entries(JSON.parse(text) as Fields).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  return `[${keys.join(",")}]`;
}
