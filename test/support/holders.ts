import { randomUUID } from "node:crypto";
import { Kafka, Postgres, type TenantStack } from "../../constructs";
import { succeed, type Tenant } from "./sandbox";
import { psql, settled } from "./services";
import { topics } from "./teams";

/** The names of the items that an object may hold. */
export const ITEMS = ["x", "y", "z"];

/** A kind whose objects hold named items of data, as the model-based test edits and observes them. */
export interface Holder {
  readonly kind: string;
  /** The field that declares the items. */
  readonly field: string;
  /** An apply replaces a list, but leaves the entries of a map that it has not sent itself. */
  readonly isMap: boolean;
  declare(stack: TenantStack, name: string, items: readonly string[]): void;
  /** What the dashboard sends to create an object with these items. */
  spec(items: readonly string[]): object;
  /** The merge patch with which the dashboard gives an object these items and no others. */
  patch(items: readonly string[]): object;
  /** The items whose data a live object has. */
  look(object: any): Promise<string[]>;
}

/** Kafka's topics, which count as kept while the spec lists them. */
export const specs = (): Holder => ({
  ...{ kind: "Kafka", field: "topics", isMap: false },
  declare: (stack, name, items) => new Kafka(stack, name, { topics: topics(...items), waitForReady: false }),
  spec: (items) => ({ topics: topics(...items) }),
  patch: (items) => ({ topics: topics(...items) }),
  look: async ({ spec }) => (spec.topics ?? []).map((topic: any) => topic.name),
});

/** Databases of a real Postgres. Each gets a row when it is first seen, and counts as kept while it has that row. */
export function rows(tenant: Tenant): Holder {
  const database = { roles: { admin: ["web"] } };
  const spec = (items: readonly string[]) => ({
    ...{ version: "v17" as const, users: { web: {} } },
    databases: Object.fromEntries(items.map((item) => [item, database])),
  });
  /** By an object's uid and a database's name. */
  const written = new Map<string, string>();

  async function look({ metadata: { name, uid } }: any) {
    expect(await settled(tenant, "Postgres", name)).toMatchObject({ status: "True" });
    const query = async (database: string, sql: string) =>
      (await succeed(psql(tenant, name, { user: "web", database }, sql))).split("\n");
    const existing = await query("postgres", "SELECT datname FROM pg_database");
    const kept: string[] = [];
    for (const item of ITEMS) {
      const [key, isThere] = [`${uid}/${item}`, existing.includes(item)];
      const row = written.get(key) ?? randomUUID();
      const write = written.has(key) ? "" : `INSERT INTO kept VALUES ('${row}');`;
      const found = isThere ? await query(item, `CREATE TABLE IF NOT EXISTS kept (id text); ${write} TABLE kept`) : [];
      if (found.includes(row)) written.set(key, row);
      else written.delete(key);
      if (written.has(key)) kept.push(item);
    }
    return kept;
  }

  return {
    ...{ kind: "Postgres", field: "databases", isMap: true, spec, look },
    declare: (stack, name, items) => new Postgres(stack, name, { ...spec(items), waitForReady: false }),
    patch: (items) => ({
      databases: Object.fromEntries(ITEMS.map((item) => [item, items.includes(item) ? database : null])),
    }),
  };
}
