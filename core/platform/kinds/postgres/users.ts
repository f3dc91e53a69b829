import { listOf, quote } from "../../../basics/wording";
import type { LockOut, Rule } from "../../kind";
import { LOCK_MARK } from "../../lock-out";
import type { Risk } from "../../risk";
import { keysOf, missingFrom } from "../common/edits";
import type { PostgresSpec } from "./schema";

/** The words that SQL does not take for a role's name without quotes. */
const RESERVED_WORDS =
  `all analyse analyze and any array as asc asymmetric both case cast check collate column constraint
  create current_catalog current_date current_role current_time current_timestamp current_user default deferrable desc
  distinct do else end except false fetch for foreign from grant group having in initially intersect into lateral leading
  limit localtime localtimestamp not null offset on only or order placing primary references returning select
  session_user some symmetric table then to trailing true union unique user using variadic when where window with`.split(
    /\s+/,
  );

/** The chart finds its users by a column of psql's output, which moved in version 16. From then on it drops none. */
export function dropsUsers(version: string): boolean {
  return version < "v16";
}

/** The chart drops a user without quoting its name. */
export function needsQuotes(user: string): boolean {
  return !/^[a-z_][a-z0-9_]*$/.test(user) || RESERVED_WORDS.includes(user);
}

export const usersAreRemovable: Rule<PostgresSpec> = (spec, check) => {
  for (const user of Object.keys(spec.users).filter(needsQuotes)) {
    if (!dropsUsers(spec.version)) return;
    const problem = `${quote(user)} needs quotes in SQL, so on ${spec.version} the chart can create it but never drop it`;
    const remedy = 'use lower-case letters, digits and "_", and no word of SQL';
    check.warn("unremovable-user", ["users", user], `${problem}; ${remedy}`);
  }
};

/** PostgreSQL stores a SCRAM verifier as it is. No known password fits this one, whose keys are random. */
export const lockOut: LockOut = {
  password: (hex) => `SCRAM-SHA-256$4096:${LOCK_MARK}AAA$${hex.slice(0, 42)}A=:${hex.slice(-42)}A=`,
  settings: { replication: false },
  takesRoles: true,
};

function administered({ databases }: PostgresSpec, user: string): string[] {
  return keysOf(databases).filter((database) => databases[database]?.roles.admin.includes(user));
}

/** How an admin gives up what it owns, which no other login of a tenant may do for it. */
function handOver(user: string, databases: readonly string[], { version }: PostgresSpec): string {
  const steps = databases.map((database) => {
    const role = `${database}_admin`;
    const reassign = `REASSIGN OWNED BY CURRENT_USER TO ${needsQuotes(role) ? `"${role}"` : role}`;
    // What is left then are grants. The transaction keeps the tables if the first statement fails.
    const sql = dropsUsers(version) ? `BEGIN; ${reassign}; DROP OWNED BY CURRENT_USER; COMMIT` : reassign;
    return `\`${sql}\` in ${quote(database)}`;
  });
  return `connect as ${quote(user)} and run ${listOf(steps, "and")}`;
}

function removalEffect(before: PostgresSpec, after: PostgresSpec, user: string): Omit<Risk, "path"> {
  if (before.bootstrap.enabled) {
    const message = "no Job runs during a restore, so the user would keep its login; keep it until bootstrap is off";
    return { risk: "impossible", message };
  }
  const owning = administered(before, user);
  if (!dropsUsers(after.version)) {
    const tables =
      owning.length > 0
        ? `. No other user can alter its tables; to pass them on, first ${handOver(user, owning, after)}`
        : "";
    return { risk: "disrupts", message: `the user is locked out, and its role stays${tables}` };
  }
  if (needsQuotes(user)) {
    const remedy = "keep it with a new password and no roles, or upgrade to v16 first";
    return {
      risk: "impossible",
      message: `the chart cannot drop this name, and its Job would fail from then on; ${remedy}`,
    };
  }
  if (owning.length > 0) {
    const steps = `first ${handOver(user, owning, after)}. Then deploy it with no roles, and then remove it`;
    return { risk: "impossible", message: `the chart's Job fails from then on if the user owns a table; ${steps}` };
  }
  const remedy = "put it back as an admin, and hand its tables over";
  return { risk: "disrupts", message: `the user is dropped. If it still owns a table, the deploy fails: ${remedy}` };
}

export function userRisks(before: PostgresSpec, after: PostgresSpec): Risk[] {
  return keysOf(before.users).flatMap((user): Risk[] => {
    if (!Object.hasOwn(after.users, user)) return [{ ...removalEffect(before, after, user), path: ["users", user] }];
    const left = missingFrom(administered(before, user), administered(after, user));
    return left
      .filter((database) => Object.hasOwn(after.databases, database))
      .map((database) => ({
        risk: "ignored",
        path: ["databases", database, "roles", "admin"],
        message: `${quote(user)} can still empty and drop the tables that it owns; to pass them on, first ${handOver(user, [database], after)}`,
      }));
  });
}
