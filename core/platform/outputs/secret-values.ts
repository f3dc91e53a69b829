import { listOf, quote } from "../../basics/wording";
import { KINDS } from "../catalogue";

const SOON = "the platform fills the Secret soon after the object is ready, so try again shortly";

/** What makes the platform fill a kind's Secrets, for the kinds where waiting may not be enough. */
const FILLED_BY: Readonly<Record<string, string>> = {
  MongoDB:
    "the platform fills the Secret only at the next Helm upgrade, so waiting does not help: once the MongoDB is ready, deploy any change to its spec, such as a new user",
  Bucket:
    "the platform writes a user's keys soon after the bucket is ready, or else at the next change to its users, such as a new user",
  Kubernetes: "the platform fills the Secret once the cluster's control plane runs",
};

/** Whether a Secret's value is a placeholder: nothing, or for a kubeconfig nothing but comments. */
export function isUnfilled(key: string, value: string): boolean {
  return (key === "kubeconfig" ? value.replace(/^\s*#.*$/gm, "").trim() : value) === "";
}

/** The advice for a platform Secret that is missing or has an empty value. The kind is found by the name's prefix. */
export function whatFills(secretName: string): string {
  const kind = KINDS.find(({ prefix }) => prefix !== "" && secretName.startsWith(prefix));
  return FILLED_BY[kind?.kind ?? ""] ?? SOON;
}

/** The message for keys of a Secret that have no value yet. */
export function emptyValuesMessage(secretName: string, keys: readonly string[]): string {
  const verb = keys.length > 1 ? "are" : "is";
  return `${listOf(keys.map(quote), "and")} ${verb} empty in the Secret ${secretName}; ${whatFills(secretName)}`;
}
