// What the Postgres chart's Job does after each install and upgrade, in its order and with its faults.
// `scripts/compare-postgres.ts` compares this with the chart's own script.
import { missingFrom } from "../../../core/platform/kinds/common/edits";
import { extensionName } from "../../../core/platform/kinds/postgres/extensions";
import type { PostgresSpec } from "../../../core/platform/kinds/postgres/schema";
import { dropsUsers, needsQuotes } from "../../../core/platform/kinds/postgres/users";
import type { Credentials } from "../service";
import { roleNames, shareDatabase } from "./privileges";
import { type PostgresServer, SUPERUSER } from "./server";
import { identifier, literal } from "./sql";

export type Access = Pick<PostgresSpec, "users" | "databases">;

/** The comments by which the Job knows what it has made. */
const MADE = { user: "user managed by helm", role: "role managed by helm", database: "database managed by helm" };

/** Rejects at the first statement that fails, and leaves what was done until then. */
export async function runInitJob(server: PostgresServer, access: Access, passwords: Credentials): Promise<void> {
  // Helm visits a map in the order of its keys.
  const [users, databases] = [Object.keys(access.users).sort(), Object.keys(access.databases).sort()];
  if (users.includes(SUPERUSER)) throw new Error(`the chart refuses a user named ${SUPERUSER}`);

  await server.query(users.map((user) => writeUser(user, access, passwords[user] ?? "")).join(""));
  if (dropsUsers(server.version)) await dropUsers(server, users);
  await dropDatabases(server, databases);
  await server.query(databases.map(writeDatabase).join(""));
  for (const database of databases) {
    if (database.includes("=")) throw new Error(`psql reads the name ${identifier(database)} as a connection string`);
    await server.query(shareDatabase(database), database);
  }
  await server.query(databases.flatMap((database) => users.map((user) => assign(database, user, access))).join(""));
  for (const database of databases) {
    const extensions = access.databases[database]?.extensions ?? [];
    if (extensions.length > 0) await server.query(extensions.map(createExtension).join(""), database);
  }
}

function writeUser(user: string, { users }: Access, password: string): string {
  const replication = users[user]?.replication ? "REPLICATION" : "NOREPLICATION";
  return `
    ${createRole(user, "LOGIN")}
    ${password.includes("'") ? "DO $$ BEGIN RAISE 'an apostrophe in a password ends the SQL string'; END $$;" : ""}
    ALTER ROLE ${identifier(user)} LOGIN INHERIT ${replication} PASSWORD ${literal(password)};
    COMMENT ON ROLE ${identifier(user)} IS ${literal(MADE.user)};`;
}

function createRole(role: string, options: string): string {
  return `
    SELECT ${literal(`CREATE ROLE ${identifier(role)} ${options}`)}
      WHERE NOT EXISTS (SELECT FROM pg_roles WHERE rolname = ${literal(role)}) \\gexec
  `;
}

function writeDatabase(database: string): string {
  const roles = Object.values(roleNames(database)).map(
    (role) => `${createRole(role, "NOINHERIT")} COMMENT ON ROLE ${identifier(role)} IS ${literal(MADE.role)};`,
  );
  return `
    SELECT ${literal(`CREATE DATABASE ${identifier(database)}`)}
      WHERE NOT EXISTS (SELECT FROM pg_database WHERE datname = ${literal(database)}) \\gexec
    COMMENT ON DATABASE ${identifier(database)} IS ${literal(MADE.database)};
    ${roles.join("")}`;
}

async function dropUsers(server: PostgresServer, kept: readonly string[]): Promise<void> {
  for (const user of missingFrom((await findRoles(server, MADE.user)).sort(), kept)) {
    if (needsQuotes(user))
      throw new Error(`the chart drops a user without quoting its name, which ${identifier(user)} needs`);
    await server.query(dropRole(user));
  }
}

async function dropDatabases(server: PostgresServer, kept: readonly string[]): Promise<void> {
  const made = await server.query(
    `SELECT datname FROM pg_database WHERE shobj_description(oid, 'pg_database') = ${literal(MADE.database)}`,
  );
  const keptRoles = kept.flatMap((database) => Object.values(roleNames(database)));
  const statements = [
    ...missingFrom(made, kept).map((database) => `DROP DATABASE ${identifier(database)} WITH (FORCE);`),
    ...missingFrom(await findRoles(server, MADE.role), keptRoles).map(dropRole),
  ];
  if (statements.length > 0) await server.query(statements.join(""));
}

function findRoles(server: PostgresServer, comment: string): Promise<string[]> {
  return server.query(`SELECT rolname FROM pg_roles WHERE shobj_description(oid, 'pg_authid') = ${literal(comment)}`);
}

/** Clears only the database `postgres`, so this fails for a role that owns or was granted something in another. */
function dropRole(name: string): string {
  const role = identifier(name);
  return `REASSIGN OWNED BY ${role} TO ${SUPERUSER}; DROP OWNED BY ${role}; DROP ROLE ${role};`;
}

function assign(database: string, user: string, { databases }: Access): string {
  const statements = (["admin", "readonly"] as const).map((level) => {
    const [role, member] = [identifier(roleNames(database)[level]), identifier(user)];
    const isHeld = databases[database]?.roles[level].includes(user);
    return isHeld ? `GRANT ${role} TO ${member};` : `REVOKE ${role} FROM ${member};`;
  });
  return statements.join("");
}

function createExtension(written: string): string {
  const name = extensionName(written);
  if (!/^("[^"]+"|\w+)$/.test(written)) throw new Error(`the extension ${identifier(name)} breaks the chart's SQL`);
  return `CREATE EXTENSION IF NOT EXISTS ${identifier(name)};`;
}
