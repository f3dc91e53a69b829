import { resource } from "@cdktf/provider-null";
import { Lazy, TerraformVariable, Testing } from "cdktf";
import { Construct } from "constructs";
import { Kafka, Kubernetes, manifestsOf, Postgres, Redis, Secret, TenantObject } from "../../../constructs";
import { errorsOf, newApp, newStack, synthesized, warningsOf } from "../../support/synth";

const resourceOf = (stack: any, name: string) => synthesized(stack).resource.kubectl_manifest[name];

test("synth reports every problem of every stack at once, each with path, field, value and remedy", () => {
  const app = newApp();
  const [dev, prod] = [newStack({}, app, "dev"), newStack({ tenant: "tenant-prod" }, app, "prod")];
  new Postgres(new Construct(dev, "data"), "db", { replica: 3, size: "10 GB", quorum: { maxSyncReplicas: 2 } } as any);
  new Kafka(prod, "Events", { labels: { team: "a b" } });
  expect(errorsOf(dev)).toEqual([
    expect.stringMatching(/^\[dev\/data\/db\] size: "10 GB" .*"10Gi"/),
    '[dev/data/db] replica: unknown field; did you mean "replicas"?',
    expect.stringMatching(/^\[dev\/data\/db\] quorum.maxSyncReplicas: 2 .*replicas/),
    expect.stringMatching(/^\[prod\/Events\] name: "Events" is not a valid name; use lower-case/),
    expect.stringMatching(/^\[prod\/Events\] labels.team: "a b" is not a valid label value/),
  ]);
  expect(() => Testing.synth(prod)).toThrow("2 problems");
});

test("what is sent is what was written, respelled, plus what the chart cannot do without", () => {
  const stack = newStack();
  new Postgres(stack, "db", {
    version: "17",
    resources: { cpu: 0.5 },
    databases: { shop: {} },
    storageClass: undefined,
  });
  new Kubernetes(stack, "main", { version: "1.31.0", nodeGroups: { md0: { minReplicas: 2, maxReplicas: 5 } } });
  expect(manifestsOf(stack).map(({ spec }) => spec)).toEqual([
    { version: "v17", resources: { cpu: "500m" }, databases: { shop: { roles: {} } } },
    {
      version: "v1.31",
      nodeGroups: { md0: { minReplicas: 2, maxReplicas: 5, instanceType: "u1.medium", diskSize: "20Gi" } },
    },
  ]);
});

test("addresses and bodies keep their stored format", () => {
  const stack = newStack();
  new Postgres(new Construct(stack, "nested"), "anything", { name: "app-db", version: "v17" });
  const config = synthesized(stack);
  expect(Object.entries(config.resource).map(([type, byName]) => `${type}.${Object.keys(byName as object)}`)).toEqual([
    "kubectl_manifest.postgres_app-db",
    "terraform_data.devspace_sentinel",
  ]);
  expect(Object.keys(config.data.external)).toEqual([
    "devspace_gate",
    "devspace_owners",
    "devspace_probe",
    "devspace_ready",
  ]);
  // A change to this text would be an update of every deployed object.
  expect(config.resource.kubectl_manifest["postgres_app-db"].yaml_body).toBe(
    '{"apiVersion":"apps.cozystack.io/v1alpha1","kind":"Postgres","metadata":{"annotations":{"cdktf-devspace/project":"cdktf-devspace","cdktf-devspace/revision-f75700b16739f4a6":"","cdktf-devspace/stack":"test","cdktf-devspace/state":"acme-state/tenant-acme/test.tfstate"},"name":"app-db","namespace":"tenant-acme"},"spec":{"version":"v17"}}',
  );
});

test("forget takes an object out of the state, and is the only way to give it to another stack", () => {
  const dev = newStack({ forget: ["Redis/cache"] });
  const app = dev.node.root as any;
  new Redis(newStack({}, app, "prod"), "cache");
  expect(synthesized(dev).removed).toEqual([{ from: "kubectl_manifest.redis_cache", lifecycle: { destroy: false } }]);
  newStack({ allowDestroy: ["Redis/cache"] }, app, "old");
  expect(errorsOf(dev)).toEqual([
    '[old] allowDestroy[0]: "Redis/cache" is declared by prod/cache; to move it there, list it in forget instead',
  ]);
});

test.each([
  [{ forget: ["Redis/cache"] }, '"Redis/cache" is still declared by test/cache'],
  [{ forget: ["Redis/old"], allowDestroy: ["Redis/old"] }, '"Redis/old" is in allowDestroy too'],
  [{ forget: ["Kafka/bus/topics/a"] }, "is not the key of an object"],
])("%j is an error", (props, message) => {
  const stack = newStack(props);
  new Redis(stack, "cache");
  expect(errorsOf(stack)).toEqual([expect.stringContaining(message)]);
});

test("wrong arguments get a remedy", () => {
  const stack = newStack();
  const Untyped: any = Postgres;
  new Postgres(stack, "app");
  expect(() => new Redis(stack, "app")).toThrow(
    `give this Redis another id, and to keep the object's name, add the prop name: "app"`,
  );
  for (const args of [
    [stack, "a", null],
    [stack, {}],
    ["a", {}],
  ])
    expect(() => new Untyped(...args)).toThrow("a Postgres has the wrong arguments");
  expect(() => new Untyped(stack, "b").override(undefined, 1)).toThrow("is not a path");
});

test("outputs name the Service and the Secret", () => {
  const db = new Postgres(newStack(), "app-db", { users: { app: {} } });
  expect(db.endpoint).toEqual({ host: "postgres-app-db-rw.tenant-acme.svc.cozy.local", port: 5432 });
  expect(db.credentialsSecret).toBe("postgres-app-db-credentials");
});

test("one object cannot be declared twice, in one stack or in two", () => {
  const first = newStack();
  const app = first.node.root as any;
  new Redis(first, "cache");
  new Redis(first, "again", { name: "cache" });
  new TenantObject(newStack({}, app, "second"), "cache", { kind: "Redis" });
  new Redis(newStack({ tenant: "tenant-other" }, app, "third"), "cache");
  expect(errorsOf(first)).toEqual([
    expect.stringContaining("[test/again] name: Redis/cache is also declared by test/cache"),
    expect.stringContaining("[second/cache] name: Redis/cache is also declared by test/cache"),
  ]);
});

test.each([
  ["Postgres/db", "is still declared by test/db"],
  ["Postgres/db/databases/shop", "is still declared by test/db"],
  ["postgres/db", "is not a key"],
  ["Postgres/*", "is not a key"],
  ["Postgres/db/databases", "is not a key"],
  ["Postgress/old", 'did you mean "Postgres"?'],
  ["Postgres/db/database/old", 'did you mean "databases"?'],
  ["Redis/cache/keys/a", 'write "Redis/cache" for the whole object'],
])("allowDestroy refuses %s", (key, message) => {
  const stack = newStack({ allowDestroy: ["Postgres/db/databases/gone", "FutureKind/old", key] });
  new Postgres(stack, "db", { databases: { shop: {} } });
  expect(errorsOf(stack)).toEqual([expect.stringMatching(/^\[test\] allowDestroy\[2\]: /)]);
  expect(errorsOf(stack)[0]).toContain(message);
});

describe("secrets", () => {
  test("in the clear are refused, and not shown", () => {
    const stack = newStack();
    new Postgres(stack, "db", {
      users: {
        a: { password: "it's hunter2" },
        b: "hunter2",
        c: { password: Lazy.stringValue({ produce: () => "hunter2" }) },
      },
    } as any);
    const errors = errorsOf(stack);
    expect(errors.map((error) => error.split(":")[0]).sort()).toEqual([
      "[test/db] users.a.password",
      "[test/db] users.b",
      "[test/db] users.c.password",
    ]);
    expect(errors.join()).not.toContain("hunter2");
    expect(() => Secret.variable("hunter 2")).toThrow(/^Secret.variable takes the name(?!.*hunter)/);
    expect(() => Secret.fromToken("hunter2")).toThrow("plain text");
  });

  test("are one variable of the given name, however deep and often they are used", () => {
    const stack = newStack();
    const users = { a: { password: Secret.variable("pg_password") }, b: { password: Secret.variable("pg_password") } };
    new Postgres(new Construct(stack, "nested"), "db", { users });
    const { variable } = synthesized(stack);
    expect(Object.keys(variable).sort()).toEqual(["cluster_ca_data", "devspace_token", "pg_password"]);
    expect(variable.pg_password).toMatchObject({ type: "string", sensitive: true });
  });

  test("from a token are masked", () => {
    const stack = newStack();
    const password = Secret.fromToken(new resource.Resource(stack, "generator").id);
    new Postgres(stack, "db", { users: { a: { password } } });
    expect(manifestsOf(stack)[0].spec.users.a.password).toBe("${null_resource.generator.id}");
    expect(resourceOf(stack, "postgres_db").sensitive_fields).toEqual([
      "metadata.annotations",
      "spec.users.a.password",
    ]);
  });
});

describe("override", () => {
  test("is applied last and unchecked", () => {
    const stack = newStack();
    const db = new Postgres(stack, "db", { size: "10Gi", databases: { shop: { extensions: ["cube", "lo"] } } });
    db.override("postgresql.parameters.work_mem", "8MB");
    db.override(["postgresql", "parameters", "auto_explain.log_format"], "json");
    db.override("databases.shop.extensions[1]", "c");
    db.override("size", undefined);
    db.override("future", { key: Secret.variable("key") });
    expect(manifestsOf(stack)[0].spec).toEqual({
      postgresql: { parameters: { work_mem: "8MB", "auto_explain.log_format": "json" } },
      databases: { shop: { roles: {}, extensions: ["cube", "c"] } },
      future: { key: "${var.key}" },
    });
  });

  test.each(["", "a..b", "spec.size", "a[x]"])("refuses the path %j", (path) => {
    expect(() => new Postgres(newStack(), "db").override(path, 1)).toThrow("[test/db] override: ");
  });
});

test("a warning is shown until its id is acknowledged, on the object or its stack", () => {
  const build = (accept: (db: Postgres, stack: any) => void) => {
    const stack = newStack();
    accept(new Postgres(stack, "db"), stack);
    return warningsOf(stack);
  };
  expect(build((db) => db.acknowledge("long-name"))).toEqual([
    expect.stringMatching(/^\[test\/db\] version: .*acknowledge\("unpinned-version"\)/),
  ]);
  expect(build((db) => db.acknowledge("unpinned-version"))).toEqual([]);
  expect(build((_db, stack) => stack.acknowledge("unpinned-version"))).toEqual([]);
});

test("a token hides only what depends on it from the checks", () => {
  const stack = newStack();
  const replicas = new TerraformVariable(stack, "replicas", {}).numberValue;
  new Postgres(stack, "db", {
    replicas,
    quorum: { maxSyncReplicas: 5 },
    databases: { shop: { roles: { admin: ["nobody"] } } },
  });
  expect(errorsOf(stack)).toEqual([expect.stringContaining("databases.shop.roles.admin[0]")]);
});

test("what cannot be sent is refused at its place", () => {
  const stack = newStack();
  const loop: any = {};
  loop.self = loop;
  const key = new TerraformVariable(stack, "key", {}).stringValue;
  const spec = {
    date: new Date(),
    nan: NaN,
    huge: 2 ** 60,
    big: 1n,
    loop,
    del: "a\x7f",
    half: "\ud83d",
    merge: { "<<": 1 },
    long: { ["<".repeat(200)]: 1 },
    token: { [key]: 1 },
  };
  new TenantObject(stack, "raw", { kind: "Future", spec });
  expect(errorsOf(stack).map((error) => error.replace(/[,;].*/, ""))).toEqual([
    "[test/raw] date: an instance of Date cannot be sent",
    "[test/raw] nan: NaN is not a finite number",
    "[test/raw] huge: 1152921504606847000 is too large to keep its digits",
    "[test/raw] big: a bigint cannot be sent",
    "[test/raw] loop.self: contains itself",
    "[test/raw] del: has U+007F at position 2",
    "[test/raw] half: has U+D83D at position 1",
    '[test/raw] merge: has a key that is "<<"',
    "[test/raw] long: has a key that is longer than the 1000 characters that the kubectl provider can send",
    "[test/raw] token: has a token as a key",
  ]);
});

test("a map is masked only if the provider could not sort its keys", () => {
  const stack = newStack();
  const spec = { fine: { db1: 1, db2: 1, db10: 1, s3a: 1 }, cycle: { db2: 1, db10: 1, db1a: 1 } };
  new TenantObject(stack, "raw", { kind: "Future", spec });
  expect(resourceOf(stack, "future_raw").sensitive_fields).toEqual(["spec.cycle"]);
});

test("dependsOn takes objects, groups, other resources and other stacks", () => {
  const stack = newStack();
  const other = newStack({}, stack.node.root as any, "other");
  const group = new Construct(stack, "group");
  const dependsOn = [group, new resource.Resource(stack, "setup"), new Redis(other, "remote")];
  const db = new Postgres(stack, "db", { dependsOn });
  new Redis(group, "watched");
  new Redis(group, "unwatched", { waitForReady: false });
  db.resource.lifecycle = { ignoreChanges: ["wait"] };

  const config = synthesized(stack);
  expect(config.resource.kubectl_manifest.postgres_db).toMatchObject({
    depends_on: expect.arrayContaining([
      "data.external.devspace_ready_redis_watched",
      "kubectl_manifest.redis_unwatched",
      "null_resource.setup",
    ]),
    lifecycle: { prevent_destroy: true, ignore_changes: ["wait"] },
  });
  expect(config.data.external).toHaveProperty("devspace_ready_redis_watched");
  expect(stack.dependencies).toEqual([other]);
  expect(JSON.stringify(config)).not.toContain("wait_for");
});
