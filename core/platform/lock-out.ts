// Some charts and operators leave the login of a user that has left the spec. Before such a user goes, the gate gives it
// a password that nobody knows, and waits until the service has that.
import { childOf, type Fields, isFields, listAt, mapValues, valueAt } from "../basics/values";
import type { Kind, LockOut } from "./kind";
import { keysOf, missingFrom } from "./kinds/common/edits";

/** Each such password has this text, by which a later deploy knows a lock-out that was cut short. */
export const LOCK_MARK = "LockedOut";

/** The users that an edit removes, and whose login would stay. */
export function findLeavingUsers({ lockOut }: Kind, before: Fields, after: Fields): string[] {
  return lockOut ? missingFrom(keysOf(before.users), keysOf(after.users)) : [];
}

export function findLockedUsers({ lockOut }: Kind, spec: Fields): string[] {
  const isLocked = (user: string): boolean => String(valueAt(spec, ["users", user, "password"])).includes(LOCK_MARK);
  return lockOut ? keysOf(spec.users).filter(isLocked) : [];
}

/** The merge patch for a live spec that locks these users out. `randomHex` gives 64 new digits at each call. */
export function lockOutPatch(
  lockOut: LockOut,
  spec: Fields,
  users: readonly string[],
  randomHex: () => string,
): Fields {
  const locked = users.map((user) => [user, { ...lockOut.settings, password: lockOut.password(randomHex()) }] as const);
  const patch = { users: Object.fromEntries(locked) };
  if (!lockOut.takesRoles || !isFields(spec.databases)) return patch;
  const databases = mapValues(spec.databases, (database) => {
    const roles = childOf(database, "roles");
    return { roles: mapValues(isFields(roles) ? roles : {}, (holders) => missingFrom(listAt(holders, []), users)) };
  });
  return { ...patch, databases };
}
