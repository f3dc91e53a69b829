import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { identifier, literal } from "../../sandbox/services/postgres/sql";
import { newTenant, succeed, type Tenant } from "../support/sandbox";
import { applyAndSettle, portOf, psql } from "../support/services";

let tenant: Tenant;
beforeAll(async () => void (tenant = await newTenant()));

const failed = (text: string) => ({ status: "False", message: expect.stringContaining(text) });
const READY = { status: "True" };

/** The local addresses of the sockets that listen on a port, as the kernel shows them. */
function listeners(port: number) {
  const rows = ["tcp", "tcp6"].flatMap((table) => fs.readFileSync(`/proc/net/${table}`, "utf8").split("\n"));
  const listening = rows.map((row) => row.trim().split(/\s+/)).filter(([, , , state]) => state === "0A");
  return listening
    .map(([, local]) => local.split(":"))
    .flatMap(([host, hex]) => (parseInt(hex, 16) === port ? host : []));
}

describe("a Postgres", () => {
  const spec = {
    version: "v17",
    postgresql: { parameters: { max_connections: 37 } },
    users: { web: { password: "first" }, rep: {} },
    databases: { shop: { roles: { admin: ["web"], readonly: ["rep"] }, extensions: ["citext", "vector"] } },
  };
  const edit = (change: object) => applyAndSettle(tenant, "Postgres", "db", { ...spec, ...change });
  const as = (user: string, sql: string, password?: string) =>
    psql(tenant, "db", { user, password, database: "shop" }, sql);

  test("starts on first use, on loopback only, with the spec's major, parameters and extensions", async () => {
    await edit({});
    const sql = `SELECT current_setting('server_version_num')::int / 10000, current_setting('max_connections'),
      'A'::citext = 'a', '[3,4]'::vector <-> '[0,0]', (SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid())`;
    expect(await succeed(as("web", sql))).toBe("17|37|t|5|t\n");
    expect(listeners(await portOf(tenant, "Postgres", "db"))).toEqual(["0100007F"]);
    expect((await as("web", "SELECT", "wrong")).stderr).toContain("password authentication failed");
  });

  test("takes any name and any text as they are", async () => {
    const text = fc.string({ unit: fc.constantFrom(..."'\"\\$:;-\n é😀a"), minLength: 1, maxLength: 12 });
    const samples = fc.sample(text, { seed: 25, numRuns: 300 });
    const select = (sample: string) =>
      `SELECT to_json(row) FROM (SELECT ${literal(sample)} AS ${identifier(sample)}) row;`;
    const rows = (await succeed(as("web", samples.map(select).join("\n")))).trimEnd().split("\n");
    expect(rows.map((row) => JSON.parse(row))).toEqual(samples.map((sample) => ({ [sample]: sample })));
  });

  test("has the chart's faults: a new table is closed until the next upgrade, and a schema's name needs no quotes", async () => {
    await succeed(as("web", "CREATE TABLE orders AS SELECT 1 AS id"));
    expect((await as("rep", "TABLE orders")).stderr).toContain("permission denied");
    expect(await edit({ size: "11Gi" })).toMatchObject(READY);
    expect(await succeed(as("rep", "TABLE orders"))).toBe("1\n");
    expect((await as("rep", "DELETE FROM orders")).stderr).toContain("permission denied");
    expect((await as("web", 'CREATE SCHEMA "HangFire"')).stderr).toContain("does not exist");
  });

  test("keeps a removed user, as an admin", async () => {
    expect(await edit({ users: { rep: {} }, databases: { shop: { roles: {} } } })).toMatchObject(READY);
    expect(await succeed(as("web", "SELECT pg_has_role('shop_admin', 'member')", "first"))).toBe("t\n");
  });

  test.each([
    ["cube", { databases: { shop: { roles: {}, extensions: ["earthdistance"] } } }],
    ["no_such_setting", { postgresql: { parameters: { no_such_setting: "1" } } }],
    ["set by the operator", { postgresql: { parameters: { listen_addresses: "localhost" } } }],
    ["cannot downgrade", { version: "v15" }],
  ])("fails the upgrade with %j, and keeps its rows", async (message, change) => {
    expect(await edit(change)).toMatchObject(failed(message));
    expect(await succeed(as("web", "TABLE orders"))).toBe("1\n");
  });

  test("loses its server and its files with the object", async () => {
    expect(await edit({})).toMatchObject(READY);
    const port = await portOf(tenant, "Postgres", "db");
    const servers = path.join(tenant.directory, "..", "servers");
    const isOwn = (file: string) => fs.existsSync(file) && fs.readFileSync(file, "utf8").includes(`\n${port}\n`);
    const own = fs.readdirSync(servers).find((folder) => isOwn(path.join(servers, folder, "v17", "postmaster.pid")));
    expect(own).toMatch(/^postgres-/);

    await succeed(tenant.kubectl(["delete", "postgres", "db"]));
    await tenant.gone("Postgres", "db");
    expect(listeners(port)).toEqual([]);
    expect(fs.readdirSync(servers)).not.toContain(own);
  });
});

test("a Redis keeps its keys when its password is switched off and on", async () => {
  await applyAndSettle(tenant, "Redis", "cache", {});
  const port = await portOf(tenant, "Redis", "cache");
  const password = async () => (await tenant.secret("redis-cache-auth"))!.password;
  const redis = async (command: string, REDISCLI_AUTH?: string) =>
    (await tenant.run("redis-cli", ["-p", String(port), ...command.split(" ")], { env: { REDISCLI_AUTH } })).stdout;
  const first = await password();
  expect([await redis("SET a 1"), await redis("SET a 1", first)]).toEqual([expect.stringContaining("NOAUTH"), "OK\n"]);
  expect(listeners(port)).toEqual(["0100007F"]);

  await applyAndSettle(tenant, "Redis", "cache", { authEnabled: false });
  expect(await redis("GET a")).toBe("1\n");
  await applyAndSettle(tenant, "Redis", "cache", { authEnabled: true });
  expect([await redis("GET a", first), await redis("GET a", await password())]).toEqual([
    expect.stringContaining("NOAUTH"),
    "1\n",
  ]);
});
