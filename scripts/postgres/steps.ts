import fc from "fast-check";
import { mapValues } from "../../core/basics/values";
import { lockOut } from "../../core/platform/kinds/postgres/users";
import type { Access } from "../../sandbox/services/postgres/init-job";

/** A deploy, and what a user does in SQL before it. */
export interface Step {
  readonly edit: string;
  readonly access: Access;
  readonly activity?: { readonly user: string; readonly database: string; readonly sql: string };
}

const LOCKED = lockOut.password("7".repeat(64));

// Most choices work. The last few of each list are those on which the chart fails.
const USERS = ["web", "two", "rep", "web", "two", "rep", "app", "user", "Mixed-Case", "streaming_replica"];
const DATABASES = ["shop", "logs", "shop", "logs", "shop", "app", "Order-Book", "pg_stats", "a=b"];
const PASSWORDS = ["first", "second", 'p@ss "$(x)" \\ é', "third", "fourth", LOCKED, `md5${"0".repeat(32)}`, "it's"];
const EXTENSIONS = [[], ["citext"], ["HSTORE", '"uuid-ossp"'], ["cube", "earthdistance"], ["earthdistance"], ["nope"]];
const STATEMENTS = [
  "CREATE TABLE t%(id serial)",
  "CREATE SCHEMA s%; CREATE TABLE s%.t(id serial)",
  "CREATE FUNCTION f%() RETURNS int LANGUAGE sql AS 'SELECT 1'",
  'CREATE SCHEMA "Quoted%"',
];

type Pick = <T>(choices: readonly T[]) => T | undefined;
type Database = Access["databases"][string];

const EDITS: Readonly<Record<string, (access: Access, pick: Pick) => Access>> = {
  "write a user": ({ users, databases }, pick) => ({
    users: { ...users, [pick(USERS) ?? ""]: { password: pick(PASSWORDS), replication: pick([false, true]) } },
    databases,
  }),
  "remove a user": ({ users, databases }, pick) => {
    const user = pick(Object.keys(users));
    const leave = (database: Database): Database => withRole(database, user, undefined);
    return { users: without(users, user), databases: mapValues(databases, leave) };
  },
  "add a database": ({ users, databases }, pick) => ({
    users,
    databases: { [pick(DATABASES) ?? ""]: { roles: { admin: [], readonly: [] }, extensions: [] }, ...databases },
  }),
  "remove a database": ({ users, databases }, pick) => ({
    users,
    databases: without(databases, pick(Object.keys(databases))),
  }),
  "change a role": (access, pick) =>
    inOneDatabase(access, pick, (database) =>
      withRole(database, pick(Object.keys(access.users)), pick(["admin", "readonly", undefined] as const)),
    ),
  "change extensions": (access, pick) =>
    inOneDatabase(access, pick, (database) => ({ ...database, extensions: pick(EXTENSIONS) ?? [] })),
};

export const FIRST: Access = {
  users: { web: { password: "first" }, two: { password: "second" }, rep: { password: "third" } },
  databases: { shop: { roles: { admin: ["web", "two"], readonly: ["rep"] }, extensions: [] } },
};

/** Makes each next step of a sequence from the last spec that deployed, as a team takes a failed edit back. */
export function stepsFrom(seed: number): (access: Access) => Step {
  const [dice] = fc.sample(fc.infiniteStream(fc.noBias(fc.nat())), { seed, numRuns: 1 });
  const roll = (): number => Number(dice?.next().value);
  const pick: Pick = (choices) => choices[roll() % choices.length];
  return (access) => {
    const edit = pick(Object.keys(EDITS)) ?? "";
    const [user, database] = [pick(Object.keys(access.users)), pick(Object.keys(access.databases))];
    const sql = pick(STATEMENTS)?.replaceAll("%", String(roll())) ?? "";
    const activity = user !== undefined && database !== undefined ? { user, database, sql } : undefined;
    return { edit, access: EDITS[edit]?.(access, pick) ?? access, activity };
  };
}

function without<T>(map: Readonly<Record<string, T>>, key: string | undefined): Record<string, T> {
  return Object.fromEntries(Object.entries(map).filter(([other]) => other !== key));
}

function withRole(database: Database, user: string | undefined, role: keyof Database["roles"] | undefined): Database {
  const holders = (level: keyof Database["roles"]): string[] => [
    ...database.roles[level].filter((other) => other !== user),
    ...(level === role && user !== undefined ? [user] : []),
  ];
  return { ...database, roles: { admin: holders("admin"), readonly: holders("readonly") } };
}

function inOneDatabase({ users, databases }: Access, pick: Pick, change: (database: Database) => Database): Access {
  const chosen = pick(Object.values(databases));
  return { users, databases: mapValues(databases, (database) => (database === chosen ? change(database) : database)) };
}
