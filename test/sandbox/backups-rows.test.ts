import fs from "node:fs";
import path from "node:path";
import { renderMarkdown } from "../../cli/lib/report/markdown";
import { BackupPlan, Kafka, Postgres, TenantStack, type TenantStackProps } from "../../constructs";
import { OPERATOR_CLASS } from "../../core/contract/sandbox-settings";
import { helmReleasesPath } from "../../sandbox/api/helm-release";
import { BACKUP_STORE } from "../../sandbox/services/services";
import { interrupt, list, query, SCHEDULE } from "../support/backup-api";
import { Deployment, newDeployment } from "../support/deployment";
import { stackOf } from "../support/in-process";
import { ROOT } from "../support/project";
import { cli, inProject, report } from "../support/review";
import { CLI, eventually, newTenants, succeed } from "../support/sandbox";
import { applyAndSettle, psql } from "../support/services";

// The life of one database, whose password the platform generates. Each test goes on from the one before.

const ROWS = "1|tea\n2|it's\n";
const roles = { admin: ["web"] };

let deployment: Deployment;
let version: "v17" | "v18" = "v17";

function define(databases: string[], props: Partial<TenantStackProps> = {}, more?: (stack: TenantStack) => void) {
  return deployment.synth((stack) => {
    const declared = Object.fromEntries(databases.map((name) => [name, { roles }]));
    const of = new Postgres(stack, "db", { version, size: "100Gi", users: { web: {} }, databases: declared });
    new BackupPlan(stack, "nightly", { of, schedule: SCHEDULE, backupClass: OPERATOR_CLASS });
    more?.(stack);
  }, props);
}

const run = (command: string, ...args: string[]) => cli(deployment, [command, "test", ...args]);
const restore = (name: string, ...flags: string[]) =>
  run("restore", "Postgres/db", "--into", `Postgres/${name}`, "--create", ...flags);
const releases = async () =>
  (await deployment.tenant.api.list(helmReleasesPath(deployment.tenant.name))).map(({ metadata }) => metadata.name);

let keepRescue: (stack: TenantStack) => void;

beforeAll(async () => {
  deployment = await newDeployment();
  await define(["shop", "logs"]).deploy();
  await query(deployment, "db", "shop", "CREATE TABLE orders AS VALUES (1, 'tea')");
  await succeed(run("backup", "Postgres/db"));
  await query(deployment, "db", "shop", "INSERT INTO orders VALUES (2, 'it''s')");
});

describe("--verify", () => {
  const VERIFY = ["backups", "test", "--verify", "Postgres/db"];
  const withCommand = (...command: string[]) => [...VERIFY, "--database=shop", "--", ...command];

  test("runs a command on a copy of the first backup, removes the copy, and writes nothing to the source", async () => {
    const { tenant } = deployment;
    const before = await tenant.stored("Postgres", "db");
    const stdout = await succeed(cli(deployment, withCommand("psql", "-XqtA", "-c", "DELETE FROM orders RETURNING *")));
    expect(stdout).toMatch(/^1\|tea\n2\|it's\nThe backup db-manual-\S+ of Postgres\/db restored in \d+s\.\n$/);
    expect([await releases(), await list(tenant, "restorejobs")]).toEqual([["postgres-db"], []]);
    expect(await tenant.stored("Postgres", "db")).toEqual(before);
    expect(await query(deployment, "db", "shop", "TABLE orders")).toBe(ROWS);
  });

  test("removes the copy after Ctrl-C, and after a command that fails", async () => {
    const [interrupted, failed] = await Promise.all([
      interrupt(deployment, VERIFY, "RestoreJob ", "SIGINT"),
      cli(deployment, withCommand("sh", "-c", "exit 3")),
    ]);
    expect(interrupted).toMatchObject({ code: 1, stderr: expect.stringContaining("the backup is not verified") });
    expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining("but the command exited with 3") });
    expect(await releases()).toEqual(["postgres-db"]);
  });

  test("checks the login and the quota before it makes anything", async () => {
    const { tenant } = deployment;
    const setQuota = (storage: string) =>
      tenant.api.merge(`/api/v1/namespaces/${tenant.name}/resourcequotas/tenant-quota`, {
        spec: { hard: { "requests.storage": storage } },
      });
    const unsigned = await cli(deployment, [...VERIFY, "--", "true"]);
    await setQuota("50Gi");
    const tooLarge = await cli(deployment, VERIFY);
    await setQuota("2Ti");
    expect(unsigned.stderr).toMatch(/^error: Postgres\/db needs --database/);
    expect(tooLarge.stderr).toMatch(/^error: the copy does not fit: .* 100Gi of storage, over its quota of 50Gi/);
  });
});

test("a dropped table comes back in a copy, where connect, credentials and a binding log in", async () => {
  const { tenant } = deployment;
  const at = new Date().toISOString();
  await query(deployment, "db", "shop", "DROP TABLE orders");
  const printed = await succeed(restore("rescue", "--at", at));
  expect((await tenant.get("Postgres", "rescue")).spec).toMatchObject({ version: "v17", size: "100Gi", replicas: 1 });
  expect(await query(deployment, "rescue", "shop", "TABLE orders")).toBe(ROWS);

  const file = `--file=${path.join(tenant.directory, "orders.sql")}`;
  const connect = (name: string, ...command: string[]) =>
    succeed(run("connect", `Postgres/${name}`, "--database=shop", "--", ...command, file));
  await connect("rescue", "pg_dump", "--table=orders", "--no-owner", "--no-acl");
  await connect("db", "psql", "--single-transaction");
  expect(await query(deployment, "db", "shop", "TABLE orders")).toBe(ROWS);

  const login = { user: "web", database: "shop" };
  const { accounts } = JSON.parse(await succeed(run("credentials", "Postgres/rescue", "--format=json")));
  const { caData } = stackOf(deployment).description.connection as any;
  const service = JSON.stringify({ kind: "Postgres", name: "rescue", login, secret: "shop/db" });
  const input = JSON.stringify({ caData, service, timeoutSeconds: "1" });
  const hook = path.join(ROOT, "dist/hooks/tenant/binding.js");
  const bound = JSON.parse(await succeed(tenant.run(process.execPath, [hook], { cwd: deployment.directory, input })));
  for (const { password } of [accounts[0], bound])
    expect((await psql(tenant, "rescue", { ...login, password }, "TABLE orders")).stdout).toBe(ROWS);
  expect((await psql(tenant, "rescue", login, "TABLE orders")).stderr).toContain("password authentication failed");

  expect(printed).toContain("npx cdktf-devspace connect test Postgres/rescue");
  expect(printed).toContain('adopt: ["Postgres/rescue"]');
  const [code] = /new Postgres\([^]*\}\);/.exec(printed)!;
  keepRescue = (stack) => new Function("Postgres", code).call(stack, Postgres);
});

test("a deploy takes a last backup of a database that it drops, and changes nothing if that fails", async () => {
  const { tenant } = deployment;
  await query(deployment, "db", "logs", "CREATE TABLE lines AS VALUES (1, 'tea'), (2, 'it''s')");
  define(["shop"], { allowDestroy: ["Postgres/db/databases/logs"], adopt: ["Postgres/rescue"] }, keepRescue);
  expect(renderMarkdown([await report(deployment)])).toContain("(backup: a new one is taken first; the newest good");

  await tenant.setFaults("BackupJob", "db", { fail: "no space left" });
  const before = await Promise.all(["db", "rescue"].map((name) => tenant.stored("Postgres", name)));
  const { code, text } = await deployment.apply();
  expect([code, text]).toEqual([1, expect.stringMatching(/a backup is taken first.*failed: no space left/)]);
  expect(text).toContain('allowDestroy: ["Postgres/db/databases/logs", "Postgres/db/last-backup/skip"]');
  expect(await Promise.all(["db", "rescue"].map((name) => tenant.stored("Postgres", name)))).toEqual(before);

  await tenant.liftFaults("BackupJob", "db");
  const [, at] = /is backed up as db-last-\S+; to get that data back, restore it with --at (\S+)/.exec(
    await deployment.deploy(),
  )!;
  expect((await psql(tenant, "db", { user: "web", database: "logs" }, "")).stderr).toContain("does not exist");
  await succeed(restore("logs", "--at", at));
  expect(await query(deployment, "logs", "logs", "TABLE lines")).toBe(ROWS);
});

test("the printed code has kept the copy, whose own password now logs in", async () => {
  const own = await psql(deployment.tenant, "rescue", { user: "web", database: "shop" }, "TABLE orders");
  expect([own.stdout, await query(deployment, "rescue", "shop", "TABLE orders")]).toEqual([ROWS, ROWS]);
});

test("a major upgrade takes a last backup, which restores into the old version", async () => {
  await query(deployment, "db", "shop", "CREATE TABLE early AS VALUES (1, 'tea'), (2, 'it''s')");
  version = "v18";
  const deployed = await define(["shop"], { adopt: ["Postgres/rescue"] }, keepRescue).deploy();
  expect(deployed).toMatch(/spec.version: .*; a backup is taken first[^]*restore it with --latest/);
  await succeed(restore("old", "--latest"));
  const sql = "SELECT current_setting('server_version_num')::int / 10000, count(*) FROM early";
  expect(await Promise.all(["db", "old"].map((name) => query(deployment, name, "shop", sql)))).toEqual([
    "18|2\n",
    "17|2\n",
  ]);
});

test("a destroyed Postgres comes back from its last backup, although its password is gone", async () => {
  await query(deployment, "db", "shop", "CREATE TABLE late AS VALUES (1, 'tea'), (2, 'it''s')");
  const destroyed = await succeed(
    define(["shop"], { protect: false, adopt: ["Postgres/rescue"] }).run(["destroy", "-auto-approve"]),
  );
  expect(destroyed).toMatch(/is backed up as db-last-\S+; to get that data back, restore it with --latest/);

  deployment.synth(() => undefined);
  const { stdout, stderr } = await restore("back", "--latest");
  expect(stderr).toContain('the source no longer has the password of "web", so the copy gets new passwords');
  expect(await query(deployment, "back", "shop", "TABLE late")).toBe(ROWS);

  const [removal] = /(?<=kubectl )delete .*/.exec(stdout)!;
  await succeed(deployment.tenant.kubectl(removal.split(" ")));
  await deployment.tenant.gone("Postgres", "back");
  expect(await deployment.tenant.secret("postgres-back-credentials")).toBeUndefined();
});

test("--verify fails on a backup that was damaged in the store", async () => {
  const store = path.join(deployment.tenant.directory, "..", "servers", BACKUP_STORE);
  const files = fs.readdirSync(store, { recursive: true, encoding: "utf8" });
  for (const file of files.filter((name) => name.includes(deployment.tenant.name) && name.endsWith("base.tar.gz")))
    fs.truncateSync(path.join(store, file), 100_000);
  expect(await run("backups", "--verify", "Postgres/db", "--timeout=4s")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/error: the restore failed: .*unexpected end of file/),
  });
  expect(await releases()).toEqual(["postgres-logs", "postgres-old"]);
});

test("a topic that is added while a last backup runs stops the deploy", async () => {
  const own = await newDeployment();
  const { tenant } = own;
  const topic = (name: string, partitions = 1) => ({ name, partitions, replicas: 1, config: {} });
  const declare = (version: "v17" | "v18", partitions: number) =>
    own.synth((stack) => {
      const of = new Postgres(stack, "db", { version });
      new BackupPlan(stack, "nightly", { of, schedule: SCHEDULE, backupClass: OPERATOR_CLASS });
      new Kafka(stack, "bus", { topics: [topic("orders", partitions)] });
    });
  await declare("v17", 1).deploy();

  await tenant.setFaults("BackupJob", "db", { slow: Infinity });
  const applying = declare("v18", 2).apply();
  await eventually(async () => (await list(tenant, "backupjobs"))[0]);
  const topics = [topic("orders"), topic("late")];
  await succeed(
    tenant.kubectl(["patch", "kafka", "bus", "--type=merge", `--patch=${JSON.stringify({ spec: { topics } })}`]),
  );
  await tenant.liftFaults("BackupJob", "db");

  expect(await applying).toMatchObject({ code: 1, text: expect.stringContaining('"Kafka/bus/topics/late"') });
  expect((await tenant.get("Kafka", "bus")).spec).toMatchObject({ topics });
  expect((await tenant.get("Postgres", "db")).spec).toMatchObject({ version: "v17" });
});

test("the manual's commands copy a database to another tenant", async () => {
  const [prod, staging] = await newTenants(2);
  const project = new Deployment(prod).synthApp((app) => {
    for (const [name, { name: tenant }] of Object.entries({ prod, staging }))
      new TenantStack(app, name, { tenant, state: { bucket: "acme-state" } });
  });
  const spec = { version: "v17", users: { web: {} }, databases: { shop: { roles, extensions: ["citext"] } } };
  await Promise.all([prod, staging].map((tenant) => applyAndSettle(tenant, "Postgres", "app-db", spec)));
  const login = { user: "web", database: "shop" };
  const table = "CREATE SCHEMA sales; CREATE TABLE sales.orders (id serial, item citext)";
  await succeed(psql(prod, "app-db", login, `${table}; INSERT INTO sales.orders (item) VALUES ('tea'), ('it''s')`));

  const manual = fs.readFileSync(path.join(ROOT, "docs/backups.md"), "utf8");
  const [, commands] = /## Copy data to another tenant[^]*?```sh\n([^]*?)```/.exec(manual)!;
  const script = commands.replaceAll("npx cdktf-devspace", '"$0" "$1"');
  await succeed(prod.run("sh", ["-ec", script, process.execPath, CLI], inProject(project)));
  expect((await psql(staging, "app-db", login, "TABLE sales.orders")).stdout).toBe(ROWS);
});
