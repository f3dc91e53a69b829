import { nearest } from "../basics/wording";
import { closest } from "fastest-levenshtein";

/** Says that the tenant has no such object, and which of the `names` of that kind comes nearest. */
export function absenceMessage(kind: string, name: string, tenant: string, names: readonly string[]): string {
  const missing = `${kind}/${name} does not exist in ${tenant}`;
  if (names.length === 0) return `${missing}, which has no ${kind}; check the tenant, or ask the owner to deploy it`;
  return `${missing}; the nearest is ${kind}/${nearestName(name, names)}`;
}

/** The name that `name` is most likely a misspelling of, or else one that it is a part of, or else the least distant one. */
export function nearestName(name: string, names: readonly string[]): string {
  return nearest(name, names) ?? names.find((other) => other.includes(name)) ?? closest(name, names);
}
