import fs from "node:fs";
import path from "node:path";
import { type App, TerraformOutput } from "cdktf";
import { Kafka, Kubernetes, Manifests, MariaDB, type Policy, Postgres, Qdrant, Redis, Secret } from "../../constructs";
import { BackupPlan, TenantStack, type TenantStackProps, WorkloadStack } from "../../constructs";
import { BACKUPS_API_VERSION, backupsPath } from "../../core/platform/backups/api";
import type { Overview } from "../../core/review/overview";
import { OPERATOR_CLASS } from "../../core/contract/sandbox-settings";
import { backupOf } from "../support/backups";
import { ROOT } from "../support/project";
import { cli, report } from "../support/review";
import { newTenant, succeed, type Tenant } from "../support/sandbox";
import { Dashboard, TeamDeployment } from "../support/teams";
import { configMap, deployment, namespace } from "../support/workloads";

// Two projects in one tenant. Each test goes on from the one before.

const PASSWORD = "p@ss:w/rd?#1%";
const replicated: Policy = {
  id: "replicated",
  checkObject: (o) => (o.kind === "Postgres" && o.spec.replicas < 3 ? `has ${o.spec.replicas} replicas` : undefined),
};

let tenant: Tenant;
let platform: TeamDeployment;
let servicePackage: string;

beforeAll(async () => {
  tenant = await newTenant();
  platform = new TeamDeployment(tenant, "platform");
  platform.env = { HOME: tenant.directory, TF_VAR_shop_password: PASSWORD };

  // The service's package loads the built library, which is another copy than this file's.
  servicePackage = path.join(tenant.directory, "orders-service");
  fs.cpSync(path.join(ROOT, "test/fixtures/orders-service"), servicePackage, { recursive: true });
  fs.mkdirSync(path.join(servicePackage, "node_modules"));
  for (const name of ["cdktf", "constructs", "cdktf-devspace"]) {
    const installed = name === "cdktf-devspace" ? ROOT : path.join(ROOT, "node_modules", name);
    fs.symlinkSync(installed, path.join(servicePackage, "node_modules", name));
  }
});

function synthPlatform({ orders = true, exempt = true } = {}) {
  const { OrdersService } = jest.requireActual(servicePackage);
  const props: Partial<TenantStackProps> = { policies: [replicated], labels: { team: "platform" } };
  return platform.synth((stack) => {
    const database = new Postgres(stack, "db");
    database.addUser("shop", { password: Secret.variable("shop_password") });
    database.addDatabase("shop", { roles: { admin: ["shop"] } });
    if (exempt) database.exempt("replicated", "a scratch copy, ${so} far");
    const events = new Kafka(stack, "events");
    const apps = new WorkloadStack(stack.node.root as App, "apps", { cluster: new Kubernetes(stack, "main") });
    new MariaDB(stack, "legacy", { replicas: 1 });
    if (!orders) return;
    new OrdersService(stack, "orders", { database, events });
    apps.bind(database, { namespace: "default", name: "orders", user: "orders", database: "orders" });
  }, props);
}

/** Two stacks of one project, which share its synthesized files. */
function newProject(name: string, tenantStack: string, workloadStack: string) {
  const first = new TeamDeployment(tenant, name, tenantStack);
  const second = Object.assign(new TeamDeployment(tenant, name, workloadStack), { outdir: first.outdir });
  second.env = { HOME: tenant.directory };
  return [first, second] as const;
}

async function inCluster(...args: string[]) {
  const kubeconfig = await tenant.clusterKubeconfig("main");
  const flags = ["--kubeconfig", kubeconfig, "--namespace=shop", "--output=json", "--ignore-not-found"];
  return JSON.parse((await succeed(tenant.run("kubectl", ["get", ...flags, ...args]))) || "null");
}

async function secret(name: string, ...flags: string[]) {
  const entries = Object.entries<string>((await inCluster("secret", name, ...flags)).data);
  return Object.fromEntries(entries.map(([key, value]) => [key, Buffer.from(value, "base64").toString()]));
}

const writes = () => tenant.audit().filter(({ verb }) => !["get", "list", "watch"].includes(verb));

/** The resources of the tenant that were written to, after so many earlier writes. */
const written = (earlier: number) =>
  new Set(
    writes()
      .slice(earlier)
      .map(({ objectRef }) => objectRef.resource),
  );

test("a policy judges a Postgres by its default, and an exemption that the review lists lets it pass", async () => {
  expect(() => synthPlatform({ exempt: false })).toThrow('[prod/db] policy "replicated": has 2 replicas');
  const output = await succeed(cli(synthPlatform(), ["deploy", "prod", "apps", "--auto-approve"]));
  expect(output).toContain('+ Postgres/db is now exempt from the policy "replicated": a scratch copy, ${so} far');
  const { metadata, spec } = await tenant.get("Postgres", "db");
  expect([metadata.labels.team, spec.replicas]).toEqual(["platform", 2]);
});

test("that one deploy, from nothing, has bound a generated password", async () => {
  const { orders } = (await tenant.secret("postgres-db-credentials"))!;
  expect(await secret("orders", "--namespace=default")).toMatchObject({ user: "orders", password: orders });
});

test("a service from a package of its own adds to shared objects, and its removal is refused", async () => {
  const tested = await succeed(tenant.run(process.execPath, ["--test", "orders.test.js"], { cwd: servicePackage }));
  expect(tested).toMatch(/pass 1\b/);
  expect((await tenant.get("Postgres", "db")).spec).toMatchObject({
    users: { orders: {} },
    databases: { orders: { roles: { admin: ["orders"] } } },
  });
  expect((await tenant.get("Kafka", "events")).spec.topics).toMatchObject([{ name: "orders" }]);

  const { code, text } = await synthPlatform({ orders: false }).apply();
  expect(code).toBe(1);
  expect(text).toContain("Postgres/db/databases/orders");
  expect(text).toContain("Kafka/events/topics/orders");
  synthPlatform();
});

describe("a second project", () => {
  let shop: TeamDeployment;
  let apps: TeamDeployment;
  /** How many writes the tenant had seen when the first project last deployed. */
  let earlier: number;
  beforeAll(() => void ([shop, apps] = newProject("shop", "shop", "shop-apps")));

  const synthShop = ({ kafka = "events", user = "shop", search = false } = {}) =>
    shop.synthApp((app) => {
      const common = { readyTimeout: "60s", protect: false };
      const home = new TenantStack(app, "shop", { tenant: tenant.name, state: { bucket: "b" }, ...common });
      const [events, legacy] = [Kafka.existing(home, kafka), MariaDB.existing(home, "legacy")];
      new Redis(home, "shop-cache");
      new BackupPlan(home, "yearly", { of: legacy, schedule: "0 0 1 1 *", backupClass: OPERATOR_CLASS });
      new TerraformOutput(home, "legacy", { value: legacy.endpoint.host });

      const stack = new WorkloadStack(app, "shop-apps", { cluster: Kubernetes.existing(home, "main"), ...common });
      const db = stack.bind(Postgres.existing(home, "db"), { namespace: "shop", name: "db", user, database: "shop" });
      if (search) stack.bind(new Qdrant(home, "search"), { namespace: "shop", name: "search" });
      const web = deployment("web");
      web.spec.template.metadata.annotations = { "checksum/db": db.checksum };
      const settings = configMap("settings", { kafka: events.endpoint.host, legacy: legacy.endpoint.host });
      new Manifests(stack, "web", { namespace: "shop", objects: [namespace("shop"), settings, web] });
    });
  const checksum = async () => (await inCluster("deployment", "web")).spec.template.metadata.annotations["checksum/db"];

  test("cannot plan a reference to nothing", async () => {
    synthShop({ kafka: "event" });
    expect(await shop.plan()).toMatchObject({
      code: 1,
      text: expect.stringContaining(`Kafka/event does not exist in ${tenant.name}; the nearest is Kafka/events`),
    });
  });

  test("refers to the first one's Kafka and cluster, and binds its database", async () => {
    const domain = `${tenant.name}.svc.cozy.local`;
    synthShop();
    earlier = writes().length;
    expect(await shop.deploy()).toContain(`legacy = "mariadb-legacy.${domain}"`);
    expect(await apps.deploy()).not.toContain(PASSWORD);
    expect(apps.config).not.toContain(PASSWORD);
    expect(await secret("db")).toEqual({
      ...{ host: `postgres-db-rw.${domain}`, port: "5432", user: "shop", password: PASSWORD },
      uri: `postgresql://shop:p%40ss%3Aw%2Frd%3F%231%25@postgres-db-rw.${domain}:5432/shop`,
    });
    expect((await inCluster("configmap", "settings")).data).toEqual({
      kafka: `kafka-events-kafka-bootstrap.${domain}`,
      legacy: `mariadb-legacy.${domain}`,
    });
    expect(written(earlier)).toEqual(new Set(["redises", "plans"]));
  });

  test("follows a rotation, and reviews and binds a new service whose Secret comes late", async () => {
    const first = await checksum();
    platform.env.TF_VAR_shop_password = "rotated";
    await platform.deploy();
    earlier = writes().length;
    synthShop({ search: true });
    expect((await report(apps)).changes.map(({ object, action }) => `${action} ${object}`)).toEqual([
      "update Deployment/shop/web",
      "update Secret/shop/db",
      "create Secret/shop/search",
    ]);
    await shop.deploy();
    await apps.deploy();
    expect((await secret("db")).password).toBe("rotated");
    expect((await secret("search"))["api-key"]).toBe((await tenant.secret("qdrant-search-apikey"))?.["api-key"]);
    expect(await checksum()).not.toBe(first);
  });

  test("is destroyed although what it refers to is missing, and leaves the first as it was", async () => {
    synthShop({ kafka: "event", user: "shp", search: true });
    expect((await apps.plan()).text).toContain('user: "shp" is not a user of Postgres/db; did you mean "shop"?');
    await succeed(apps.run(["destroy", "-auto-approve"]));
    expect(await succeed(shop.run(["destroy", "-auto-approve"]))).toContain("Redis/shop-cache is gone");
    expect(await inCluster("namespace", "shop")).toBeNull();
    expect(written(earlier)).toEqual(new Set(["redises", "plans", "qdrants"]));
    expect((await platform.plan()).code).toBe(0);
  });
});

test("status --all needs only the role view, and shows an object from the dashboard as unowned", async () => {
  const dashboard = new Dashboard(tenant);
  await tenant.setFaults("NATS", "broken", { fail: "cannot render hunter2-hunter2" });
  await dashboard.create("Redis", "trial", { external: true, replicas: 1 });
  await dashboard.create("NATS", "broken", { users: { a: { password: "hunter2-hunter2" } } });
  const { status: taken, spec } = backupOf("Postgres/db", "nightly", 0);
  const takenAt = new Date(Date.now() - 7.5 * 3600_000).toISOString();
  const backup = { apiVersion: BACKUPS_API_VERSION, kind: "Backup", metadata: { name: "nightly" }, status: taken };
  await tenant.api.send("POST", backupsPath("backups", tenant.name), { ...backup, spec: { ...spec, takenAt } });
  await Promise.all([tenant.ready("Redis", "trial"), tenant.ready("NATS", "broken", "False")]);

  const status = (...flags: string[]) => cli(platform, ["status", "prod", "--all", ...flags], { user: "view" });
  const text = await status("--exit-code");
  const json = await succeed(status("--format=json"));
  const { objects, quota }: Overview = JSON.parse(json);
  expect(objects.map(({ key, owner, ready, isPublic }) => [key, owner?.project, ready, isPublic])).toEqual([
    ["NATS/broken", undefined, false, false],
    ["Redis/trial", undefined, true, true],
    ...["Kafka/events", "Kubernetes/main", "MariaDB/legacy", "Postgres/db", "Redis/orders-cache"].map((key) => [
      ...[key, "platform", true, false],
    ]),
  ]);
  expect(quota).toContainEqual({ resource: "requests.storage", used: "0", limit: "2Ti", isFull: false });
  expect(text.code).toBe(2);
  expect(text.stdout).toMatch(/^Redis\/trial +none +yes +[\d.]+ +\w+ +1Gi +yes /m);
  expect(text.stdout).toMatch(/^Postgres\/db +platform\/prod +yes +2 +1Gi +20Gi +no +7 hours ago$/m);
  expect(text.stdout).toMatch(/Why NATS\/broken is not ready:\n.*cannot render \(secret\)/);
  expect(text.stdout + json).not.toContain("hunter2");
});
