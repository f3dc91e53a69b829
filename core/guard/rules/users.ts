import { valueAt } from "../../basics/values";
import { listOf, quote } from "../../basics/wording";
import { conditionOf, type LiveObject } from "../../kubernetes/live-object";
import { findKind } from "../../platform/catalogue";
import type { LockOut } from "../../platform/kind";
import { findLeavingUsers, findLockedUsers } from "../../platform/lock-out";
import { findEdits } from "../edits";
import { type Facts, findCandidates } from "../facts";
import { blocked, type Finding } from "../finding";

/** The users that the gate locks out of a live object, before the provider removes them. */
export interface Departure {
  readonly key: string;
  readonly live: LiveObject;
  readonly users: readonly string[];
  readonly lockOut: LockOut;
}

export function findDepartures(facts: Facts): Departure[] {
  return findEdits(facts).flatMap(({ object: { key, kind: name }, live, result }) => {
    const kind = findKind(name);
    const users = kind ? findLeavingUsers(kind, live.spec ?? {}, result) : [];
    return kind?.lockOut && users.length > 0 ? [{ key, live, users, lockOut: kind.lockOut }] : [];
  });
}

/** A lock-out goes out with the live spec, so it cannot be seen to work while that spec fails. */
export function stuckLockOuts(facts: Facts): Finding[] {
  return findDepartures(facts)
    .filter(({ live }) => conditionOf(live, "Ready")?.status === "False")
    .map(({ key, users }) => ({
      ...blocked(
        key,
        `${listOf(users.map(quote), "and")} cannot be locked out while the object is not ready, and would keep the login`,
        "Deploy the fix with the users as they are, and then remove them",
      ),
      path: "spec.users",
    }));
}

/** A deploy was cut short after a lock-out, and the user is back in the code. No apply would take that password away. */
export function lockedUsers(facts: Facts): Finding[] {
  return findCandidates(facts).flatMap(({ object, live }) => {
    const kind = live?.spec && findKind(object.kind);
    const declared = (...path: string[]): boolean => valueAt(object.manifest, ["spec", "users", ...path]) !== undefined;
    return (kind ? findLockedUsers(kind, live.spec ?? {}) : [])
      .filter((user) => declared(user) && !declared(user, "password"))
      .map((user) => ({
        ...blocked(
          object.key,
          `an unfinished deploy has locked ${quote(user)} out, and its old password is gone`,
          'Give the user a password: Secret.variable("name")',
          "Or deploy without the user, and then add it again",
        ),
        path: `spec.users.${user}`,
      }));
  });
}
