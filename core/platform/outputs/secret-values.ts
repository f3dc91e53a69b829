import { listOf, quote } from "../../basics/wording";
import { KINDS } from "../catalogue";

const SOON = "the platform fills the Secret soon after the object is ready, so try again shortly";

/** Whether a Secret's value is a placeholder: nothing, or for a kubeconfig nothing but comments. */
export function isUnfilled(key: string, value: string): boolean {
  return (key === "kubeconfig" ? value.replace(/^\s*#.*$/gm, "").trim() : value) === "";
}

/** The advice for a platform Secret that is missing or has an empty value. The kind is found by the name's prefix. */
export function whatFills(secretName: string): string {
  const kind = KINDS.find(({ prefix }) => prefix !== "" && secretName.startsWith(prefix));
  return kind?.secretsFilled ?? SOON;
}

/** The message for keys of a Secret that have no value yet. */
export function emptyValuesMessage(secretName: string, keys: readonly string[]): string {
  const verb = keys.length > 1 ? "are" : "is";
  return `${listOf(keys.map(quote), "and")} ${verb} empty in the Secret ${secretName}; ${whatFills(secretName)}`;
}
