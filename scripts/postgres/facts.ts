import { runProgram } from "../../sandbox/servers/programs";
import type { PostgresServer } from "../../sandbox/services/postgres/server";

/** An ACL's entries in order, since that of the grants does not matter. */
const sorted = (acl: string): string => `ARRAY(SELECT unnest(${acl})::text ORDER BY 1)`;

const OF_SERVER = `
  SELECT 'role', rolname, rolsuper, rolinherit, rolcreaterole, rolcreatedb, rolcanlogin, rolreplication,
    shobj_description(oid, 'pg_authid') FROM pg_roles;
  SELECT 'member', roleid::regrole, member::regrole, admin_option FROM pg_auth_members;
  SELECT 'database', datname, datdba::regrole, ${sorted("datacl")}, shobj_description(oid, 'pg_database') FROM pg_database;`;

/** Objects with a lower id are PostgreSQL's own. */
const IS_MADE = "oid >= 16384";

const OF_DATABASE = `
  SELECT 'schema', nspname, nspowner::regrole, ${sorted("nspacl")} FROM pg_namespace;
  SELECT 'relation', oid::regclass, relowner::regrole, ${sorted("relacl")} FROM pg_class
    WHERE ${IS_MADE} AND relnamespace <> 'pg_toast'::regnamespace;
  SELECT 'function', oid::regprocedure, proowner::regrole, ${sorted("proacl")} FROM pg_proc WHERE ${IS_MADE};
  SELECT 'default', defaclrole::regrole, defaclnamespace::regnamespace, defaclobjtype, ${sorted("defaclacl")} FROM pg_default_acl;
  SELECT 'extension', extname, extowner::regrole FROM pg_extension;
  SELECT 'trigger', evtname, evtevent, evttags FROM pg_event_trigger;`;

export type Login = readonly [user: string, password: string];

/** All that the two Jobs must agree on, a line for each fact: roles, owners, grants, and which of `logins` work. */
export async function readFacts(server: PostgresServer, logins: readonly Login[]): Promise<string[]> {
  const facts = await server.query(OF_SERVER);
  for (const database of await server.query("SELECT datname FROM pg_database WHERE NOT datistemplate"))
    facts.push(...(await server.query(OF_DATABASE, database)).map((fact) => `${database}: ${fact}`));
  for (const login of logins) facts.push(`login|${login.join("|")}|${await succeeds(server, login, "postgres", "")}`);
  return facts;
}

/** Whether a user can sign in to a database and run this SQL. */
export function succeeds(
  server: PostgresServer,
  [user, password]: Login,
  database: string,
  sql: string,
): Promise<boolean> {
  const env = { ...server.superuserVariables(database), PGUSER: user, PGPASSWORD: password, PGSSLMODE: "disable" };
  return isFulfilled(runProgram(server.program("psql"), ["--no-psqlrc", "--set=ON_ERROR_STOP=1"], { env, input: sql }));
}

export function isFulfilled(work: Promise<unknown>): Promise<boolean> {
  return work.then(
    () => true,
    () => false,
  );
}
