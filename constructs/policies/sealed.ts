import { MARKS } from "../../core/basics/placeholders";
import { Deferred, isFields, isList, type Path } from "../../core/basics/values";

/** Called when a policy reads a value that synth does not know. It ends that policy's check by throwing. */
export type OnUnknown = (what: string) => never;

/**
 * A copy whose parts are frozen, and in which reading a token or a secret calls `onRead`. `JSON.stringify` gets a
 * placeholder for those that `isMasked` picks, so that a rule about the whole text can pass over a password.
 */
export function seal(
  value: object,
  onRead: (path: Path) => never,
  isMasked: (path: Path) => boolean = () => false,
  path: Path = [],
): object {
  const copy = (isList(value) ? [] : {}) as Record<string, unknown>;
  const masked = new Set<string>();
  for (const [key, child] of Object.entries(value) as [string, unknown][]) {
    const place = [...path, isList(value) ? Number(key) : key];
    const access =
      child instanceof Deferred
        ? { get: (): never => onRead(place) }
        : { value: isFields(child) || isList(child) ? Object.freeze(seal(child, onRead, isMasked, place)) : child };
    Object.defineProperty(copy, key, { enumerable: true, ...access });
    if (child instanceof Deferred && !isList(value) && isMasked(place)) masked.add(key);
  }
  const toJSON = (): object =>
    Object.fromEntries(Object.keys(copy).map((key) => [key, masked.has(key) ? MARKS.secret : copy[key]]));
  return masked.size > 0 && !("toJSON" in copy) ? Object.defineProperty(copy, "toJSON", { value: toJSON }) : copy;
}

/** Properties that only the other type of stack has. Nothing checks an app's types, and `undefined` would pass most rules. */
export function refuseReads(names: readonly string[], stackType: string): PropertyDescriptorMap {
  const refuse = (name: string) => (): never => {
    throw new Error(`only an object of a ${stackType} has ${name}`);
  };
  return Object.fromEntries(names.map((name) => [name, { get: refuse(name) }]));
}
