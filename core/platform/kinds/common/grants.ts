import type { Check } from "../../kind";
import { withFacts } from "../../schema/facts";
import { list, section, text, type Shared } from "../../schema/types";
import type { Path } from "../../../basics/values";
import { didYouMean, nearest, quote } from "../../../basics/wording";
import { nameClaims } from "./rules";

// Databases and virtual hosts name their users in `roles`.

const roleFields = {
  /** Users with every privilege. */
  admin: list(text()),
  /** Users who may only read. */
  readonly: list(text()),
};

export type RoleFields = Shared<typeof roleFields>;

export const roles = withFacts(section<[RoleFields]>(roleFields), { sent: "needed" });

type Holders = Readonly<Record<string, { readonly roles: Readonly<Record<"admin" | "readonly", readonly string[]>> }>>;

/** Visits every user that the entries of the map `field` name. */
export function eachGrant(
  check: Check,
  field: string,
  holders: Holders,
  visit: (user: string, holder: string, path: Path) => void,
): void {
  check.each(holders, (entry, holder) => {
    for (const role of ["admin", "readonly"] as const) {
      check.each(entry.roles[role], (user, index) => visit(user, holder, [field, holder, "roles", role, index]));
    }
  });
}

export function refuseUndeclaredUsers(check: Check, field: string, holders: Holders, users: readonly string[]): void {
  const declared = new Set(users);
  eachGrant(check, field, holders, (user, _holder, path) => {
    if (declared.has(user)) return;
    const remedy = nearest(user, users) === undefined ? "declare it" : didYouMean(user, users);
    check.error(path, `${quote(user)} is not in users, so it gets no access; ${remedy}`);
  });
}

export function refuseMissingRoles(check: Check, databases: Holders): void {
  check.each(databases, (_entry, database) => {
    const path = ["databases", database, "roles"];
    if (!check.isWritten(path)) check.error(path, "is required, or the chart's template crashes; write roles: {}");
  });
}

/** Refuses grants whose objects would get the same name, in charts that name each after its holder and user. */
export function refuseCollidingGrants(
  check: Check,
  field: string,
  holders: Holders,
  derive: (name: string) => string,
): void {
  const claim = nameClaims();
  eachGrant(check, field, holders, (user, holder, path) => {
    const grant = `${quote(user)} on ${quote(holder)}`;
    const earlier = claim(`${derive(holder)}-${derive(user)}`, grant);
    if (earlier === grant) check.error(path, `${quote(user)} is listed twice for ${quote(holder)}; keep one role`);
    else if (earlier)
      check.error(
        path,
        `the grant of ${grant} gets the same object name as the grant of ${earlier}; rename one of them`,
      );
  });
}

/** The databases or virtual hosts in which the user has a role. */
export function grantedTo(holders: Holders, user: string): string[] {
  return Object.entries(holders).flatMap(([name, holder]) =>
    [...holder.roles.admin, ...holder.roles.readonly].includes(user) ? [name] : [],
  );
}
