import { type BindingProps, Bucket, FoundationDB, Kafka, manifestsOf, MongoDB, NATS } from "../../../../constructs";
import { Manifests, Postgres, Qdrant, RabbitMQ, Redis, Secret, type TenantStack } from "../../../../constructs";
import { errorsOf, newStack, synthesized } from "../../../support/synth";
import { configMap, newWorkloads } from "../../../support/workloads";

const SECRET = { namespace: "shop", name: "db" };

function bound(declare: (stack: TenantStack) => any, login: Partial<BindingProps> = {}) {
  const apps = newWorkloads();
  apps.bind(declare(apps.cluster.stack as TenantStack), { ...SECRET, ...login });
  return apps;
}

const postgres = (stack: TenantStack) =>
  new Postgres(stack, "db", { users: { api: {}, bi: {} }, databases: { shop: { roles: { admin: ["api"] } } } });
const mongo = (password?: Secret) => (stack: TenantStack) =>
  new MongoDB(stack, "db", { users: { api: { password } }, databases: { shop: { roles: { admin: ["api"] } } } });

test.each([
  [postgres, { user: "api", database: "shop" }, "host password port uri user"],
  [mongo(Secret.variable("pw")), { user: "api" }, "host password port uri user"],
  [(stack: TenantStack) => new RabbitMQ(stack, "x"), {}, "host password port uri user"],
  [(stack: TenantStack) => new Redis(stack, "x"), {}, "host password port uri"],
  [(stack: TenantStack) => Kafka.existing(stack, "x"), {}, "host port"],
  [(stack: TenantStack) => new Qdrant(stack, "x"), {}, "api-key host port"],
  [(stack: TenantStack) => Bucket.existing(stack, "x"), { user: "a" }, "accessKey bucketName endpoint secretKey"],
])("the Secret has what the kind has, and plans mask it: %# %j", (declare, login, keys) => {
  const apps = bound(declare, login);
  const [{ kind, metadata, stringData }] = manifestsOf(apps);
  expect([kind, metadata, Object.keys(stringData).sort().join(" ")]).toEqual(["Secret", SECRET, keys]);
  const [block] = Object.values<any>(synthesized(apps).resource.kubectl_manifest);
  expect(block.sensitive_fields.join()).toContain("stringData");
});

test.each([
  [postgres, {}, "user: is required for this Postgres"],
  [postgres, { user: "apo" }, 'user: "apo" is not a user of Postgres/db; did you mean "api"?'],
  [postgres, { user: "api", database: "shp" }, 'database: "shp" is not in the databases of Postgres/db; did you'],
  [postgres, { user: "bi", database: "shop" }, 'database: "bi" has no role in "shop" of Postgres/db'],
  [(stack: TenantStack) => postgres(stack) && Postgres.existing(stack, "db"), { user: "x" }, 'user: "x" is not a'],
  [mongo(), { user: "api" }, 'user: a tenant may not read the password that MongoDB/db generates for "api"'],
  [(stack: TenantStack) => new NATS(stack, "x", { users: { a: {} } }), {}, "user: is required, since NATS/x has"],
  [(stack: TenantStack) => Redis.existing(stack, "x"), { user: "a" }, "user: is set, but a Redis has no users"],
  [(stack: TenantStack) => new Kafka(stack, "x"), { database: "a" }, "database: is set, but a Kafka declares no"],
])("synth checks the login: %# %j", (declare, login, message) => {
  expect(errorsOf(bound(declare, login))).toEqual([expect.stringContaining(`[apps/bind-shop-db] ${message}`)]);
});

test("a user may be added after the binding, and the service's stack is deployed first", () => {
  const apps = newWorkloads();
  const data = newStack({}, apps.node.root as any, "data");
  const db = new Postgres(data, "db");
  apps.bind(db, { ...SECRET, user: "api" });
  db.addUser("api");
  expect([errorsOf(apps), apps.dependencies.map(({ node }) => node.id)]).toEqual([[], ["test", "data"]]);
});

test("what cannot be bound is refused", () => {
  const elsewhere = (stack: TenantStack) =>
    new Redis(newStack({ tenant: "tenant-b" }, stack.node.root as any, "b"), "x");
  expect(() => bound(() => "db")).toThrow("[apps.bind] the first argument is not a service");
  expect(() => bound((stack) => new FoundationDB(stack, "x"))).toThrow("FoundationDB/x has no address or credentials");
  expect(() => bound(elsewhere)).toThrow("Redis/x is in tenant-b; pass a service of tenant-acme");
  expect(() => bound(postgres, { namespace: "The Shop" })).toThrow("[apps.bind] namespace: ");
  expect(errorsOf(bound(postgres, { user: "api", name: "The DB" }))).toEqual([expect.stringContaining("] name: ")]);

  const apps = bound(postgres, { user: "api" });
  apps.bind(Redis.existing(apps, "cache"), SECRET);
  expect(errorsOf(apps)).toEqual([expect.stringContaining("Secret/shop/db is also declared by")]);
});

test("status is told of what a stack binds, and of another stack's reference whose host it has", () => {
  const stack = newWorkloads();
  const home = stack.cluster.stack;
  const { host } = Kafka.existing(home, "events").endpoint;
  Kafka.existing(home, "unused");
  stack.bind(Postgres.existing(home, "db"), { namespace: "ops", name: "db", user: "shop" });
  new Manifests(stack, "all", { namespace: "ops", objects: [configMap("a", { host })] });
  expect(synthesized(stack)["//"].devspace.referents).toMatchObject([
    { kind: "Postgres", name: "db", login: { user: "shop" } },
    { kind: "Kafka", name: "events" },
  ]);
});
