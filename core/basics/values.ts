import { mark } from "./mark";

/** A place in a document: map keys and list positions. */
export type Path = readonly (string | number)[];

export type Fields = Readonly<Record<string, unknown>>;

/** A value that is unknown until Terraform runs. Checks skip such values. */
export abstract class Deferred {
  static {
    mark(this, "Deferred");
  }

  abstract readonly isSecret: boolean;
}

/** Whether a value is a plain map, as opposed to a list, a scalar or an instance of a class. */
export function isFields(value: unknown): value is Fields {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  // Comparing with Object.prototype would refuse the objects of another realm, such as jest's.
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

/** Reads a key or position, and never an inherited one such as `constructor`. */
export function childOf(value: unknown, key: string | number): unknown {
  return (isFields(value) || isList(value)) && Object.hasOwn(value, key) ? (value as Fields)[key] : undefined;
}

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce(childOf, value);
}

/** The list at `path`, or an empty one if there is none. */
export function listAt(value: unknown, path: Path): readonly unknown[] {
  const list = valueAt(value, path);
  return isList(list) ? list : [];
}

/** A copy with `replacement` at `path`. Missing maps are created, and `undefined` removes the key. */
export function withValueAt(value: unknown, path: Path, replacement: unknown): unknown {
  const [key, ...rest] = path;
  if (key === undefined) return replacement;
  const child = withValueAt(childOf(value, key), rest, replacement);
  if (isList(value) && typeof key === "number") {
    return child === undefined ? value.toSpliced(key, 1) : value.toSpliced(key, 1, child);
  }
  const fields = isFields(value) ? value : {};
  if (child !== undefined) return { ...fields, [key]: child };
  return Object.fromEntries(Object.entries(fields).filter(([other]) => other !== String(key)));
}

/** `base` with all that `added` has, at any depth. */
export function mergeFields(base: Fields, added: Fields): Fields {
  const merged = mapValues(added, (value, key) => {
    const own = childOf(base, key);
    return isFields(own) && isFields(value) ? mergeFields(own, value) : value;
  });
  return { ...base, ...merged };
}

export function mapValues<T, U>(
  fields: Readonly<Record<string, T>>,
  map: (value: T, key: string) => U,
): Record<string, U> {
  // Synth copies every spec many times, and this is much quicker than `fromEntries`. The spread keeps `__proto__` a key.
  const mapped: Record<string, unknown> = { ...fields };
  for (const key of Object.keys(fields)) mapped[key] = map(fields[key] as T, key);
  return mapped as Record<string, U>;
}

/** The map without its `undefined` values. Most maps have none, and are not copied. */
export function withoutUnset(fields: Fields): Fields {
  if (!Object.values(fields).includes(undefined)) return fields;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** Calls `visit` for every value that is neither a map nor a list. */
export function forEachLeaf(value: unknown, visit: (leaf: unknown, path: Path) => void, path: Path = []): void {
  if (isList(value)) value.forEach((item, index) => forEachLeaf(item, visit, [...path, index]));
  else if (!isFields(value)) visit(value, path);
  else for (const [key, child] of Object.entries(value)) forEachLeaf(child, visit, [...path, key]);
}

export function hasDeferred(value: unknown): boolean {
  return isFields(value) || isList(value) ? Object.values(value).some(hasDeferred) : value instanceof Deferred;
}

/** `spec.topics[0].name` */
export function formatPath(path: Path): string {
  return path.map((key, index) => (typeof key === "number" ? `[${key}]` : index === 0 ? key : `.${key}`)).join("");
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((key, index) => key === path[index]);
}

/** JSON with sorted keys, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, child: unknown) =>
    isFields(child) ? Object.fromEntries(Object.entries(child).sort(([a], [b]) => (a < b ? -1 : 1))) : child,
  );
}
