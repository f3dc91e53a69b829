import { identifier, literal } from "./sql";

/** The two roles that the chart makes for each database. */
export function roleNames(database: string): Record<"admin" | "readonly", string> {
  return { admin: `${database}_admin`, readonly: `${database}_readonly` };
}

/** What a reader may do with each type of object. An admin may do all. */
const READERS_PRIVILEGES = { TABLES: "SELECT", SEQUENCES: "USAGE", FUNCTIONS: "EXECUTE" };

/**
 * Gives a schema to a database's roles, as a template for `format`: the schema, the admin role and the readers' role.
 * Default privileges cover only what the user who runs this creates later. In the Job that is the superuser, so a table
 * of one user is closed to the others until the next Job.
 */
const SHARE_SCHEMA = [
  "ALTER SCHEMA %1$I OWNER TO %2$I",
  "GRANT ALL ON SCHEMA %1$I TO %2$I",
  "GRANT USAGE ON SCHEMA %1$I TO %3$I",
  ...Object.entries(READERS_PRIVILEGES).flatMap(([objects, privilege]) => [
    `GRANT ALL ON ALL ${objects} IN SCHEMA %1$I TO %2$I`,
    `GRANT ${privilege} ON ALL ${objects} IN SCHEMA %1$I TO %3$I`,
    `ALTER DEFAULT PRIVILEGES IN SCHEMA %1$I GRANT ALL ON ${objects} TO %2$I`,
    `ALTER DEFAULT PRIVILEGES IN SCHEMA %1$I GRANT ${privilege} ON ${objects} TO %3$I`,
  ]),
].join("; ");

/** The statements that give a database, its schemas and each later schema to the database's roles. */
export function shareDatabase(database: string): string {
  const { admin, readonly } = roleNames(database);
  const shareEach = (schemas: string): string =>
    literal(`DECLARE item text; BEGIN
      FOR item IN ${schemas} LOOP
        EXECUTE format(${literal(SHARE_SCHEMA)}, item, ${literal(admin)}, ${literal(readonly)});
      END LOOP;
    END`);
  const existing = "SELECT nspname FROM pg_namespace WHERE nspname NOT IN ('pg_catalog', 'information_schema')";
  // An identity is quoted already. Like the chart, this quotes it again, so a schema whose name needs quotes fails.
  const created = "SELECT object_identity FROM pg_event_trigger_ddl_commands() WHERE command_tag = 'CREATE SCHEMA'";
  return `
    ALTER DATABASE ${identifier(database)} OWNER TO ${identifier(admin)};
    GRANT CONNECT ON DATABASE ${identifier(database)} TO ${identifier(readonly)};
    DO ${shareEach(existing)};
    CREATE OR REPLACE FUNCTION auto_grant_schema_privileges() RETURNS event_trigger
      LANGUAGE plpgsql AS ${shareEach(created)};
    DROP EVENT TRIGGER IF EXISTS trigger_auto_grant;
    CREATE EVENT TRIGGER trigger_auto_grant ON ddl_command_end WHEN TAG IN ('CREATE SCHEMA')
      EXECUTE FUNCTION auto_grant_schema_privileges();`;
}
