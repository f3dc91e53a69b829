import { TerraformVariable } from "cdktf";
import { Construct } from "constructs";
import { ClickHouse, Kafka, MariaDB, Postgres, RabbitMQ, TenantStack } from "../../constructs";
import { Deployment, ENGINES, newDeployment } from "../support/deployment";
import { report } from "../support/review";
import { newTenants, succeed } from "../support/sandbox";

const named = (names: string[]) => Object.fromEntries(names.map((name) => [name, {}]));
const topics = (...names: string[]) => names.map((name) => ({ name, partitions: 1, replicas: 3 }));
const refusalOf = (key: string) => `destroys ${key}: would be deleted with`;

describe.each(ENGINES)("on %s", (engine) => {
  const FULL = {
    db: "app-db",
    databases: ["appdb", "logs"],
    topics: ["orders", "audit"],
    maria: ["shop"],
    vhosts: ["jobs"],
    shards: 2,
    old: true,
  };
  const KINDS = { Postgres: "app-db", Kafka: "events", MariaDB: "maria", RabbitMQ: "queue", ClickHouse: "olap" };

  function code(changes: Partial<typeof FULL> = {}) {
    const model = { ...FULL, ...changes };
    return (scope: Construct) => {
      new Postgres(scope, model.db, { databases: named(model.databases) });
      new Kafka(scope, "events", { topics: topics(...model.topics) });
      new MariaDB(scope, "maria", { databases: named(model.maria) });
      new RabbitMQ(scope, "queue", { vhosts: named(model.vhosts) });
      new ClickHouse(scope, "olap", { shards: model.shards });
      if (model.old) new Kafka(scope, "old-events", { topics: topics("legacy") });
    };
  }

  let deployment: Deployment;
  let before: Awaited<ReturnType<typeof live>>;
  const live = () =>
    Promise.all(
      Object.entries(KINDS).map(async ([kind, name]) => {
        const object = await deployment.tenant.get(kind, name);
        return { uid: object?.metadata.uid, spec: object?.spec };
      }),
    );

  beforeAll(async () => {
    deployment = await newDeployment(engine);
    await deployment.synth(code()).deploy();
    before = await live();
  });

  async function expectRefused(attempt: ReturnType<Deployment["run"]>, ...mentions: string[]) {
    const { code, text } = await attempt;
    expect(code).toBe(1);
    for (const mention of mentions) expect(text).toContain(mention);
    expect(await live()).toEqual(before);
  }

  test("removing or renaming an object fails the plan and names its key", async () => {
    await expectRefused(deployment.synth(code({ db: "renamed", old: false })).apply(), refusalOf("Postgres/app-db"));
    expect(await deployment.tenant.get("Postgres", "renamed")).toBeUndefined();
    expect(await deployment.tenant.get("Kafka", "old-events")).toBeDefined();
  });

  test("removing or renaming the data inside an object fails the plan, with the line to paste", async () => {
    const keys = [
      "Postgres/app-db/databases/logs",
      "Kafka/events/topics/audit",
      "MariaDB/maria/databases/shop",
      "RabbitMQ/queue/vhosts/jobs",
      "ClickHouse/olap/shards/1",
    ];
    const edit = code({ databases: ["appdb", "logs2"], topics: ["orders"], maria: [], vhosts: [], shards: 1 });
    await expectRefused(deployment.synth(edit).apply(), ...keys, "allowDestroy: [");
  });

  test("destroy, -replace and -target fail too", async () => {
    const targeted = ["apply", "-auto-approve", "-target=kubectl_manifest.postgres_app-db"];
    await expectRefused(deployment.synth(code({ db: "renamed" })).run(targeted), refusalOf("Postgres/app-db"));
    await expectRefused(deployment.synth(code()).run(["destroy", "-auto-approve"]), "prevent_destroy");
    await expectRefused(
      deployment.run(["apply", "-auto-approve", "-replace=kubectl_manifest.postgres_app-db"]),
      "prevent_destroy",
    );
  });

  test("moving, nesting and renaming constructs that keep their names plans nothing", async () => {
    deployment.synth((stack) => {
      code()(new Construct(new Construct(stack, "team"), "data"));
    });
    expect((await deployment.plan()).code).toBe(0);
  });

  test("allowDestroy lets exactly its keys through, and an object's key covers its contents", async () => {
    const allowDestroy = ["Postgres/app-db/databases/logs", "Kafka/old-events"];
    const edit = { databases: ["appdb"], old: false };
    await expectRefused(
      deployment.synth(code({ ...edit, topics: ["orders"] }), { allowDestroy }).apply(),
      "Kafka/events/topics/audit",
    );

    await deployment.tenant.setFaults("Kafka", "old-events", { slowDelete: 1 });
    await deployment.synth(code(edit), { allowDestroy }).deploy();
    expect(await deployment.tenant.get("Kafka", "old-events")).toBeUndefined();
    expect(await live()).toEqual([
      { uid: before[0].uid, spec: { ...before[0].spec, databases: { appdb: { roles: {} } } } },
      ...before.slice(1),
    ]);
    // Removing the keys changes nothing but the object's record of spent keys.
    expect((await report(deployment.synth(code(edit)))).hasChanges).toBe(false);
    before = await live();
  });

  test("forget leaves an object running for another stack of the app", async () => {
    const moving = await newDeployment(engine);
    const { tenant } = moving;
    await moving.synth((stack) => new Postgres(stack, "db")).deploy();
    const { uid } = (await tenant.get("Postgres", "db")).metadata;
    moving.synthApp((app) => {
      const props = { tenant: tenant.name, state: { bucket: "acme-state" } };
      new TenantStack(app, "test", { ...props, forget: ["Postgres/db"] });
      new Postgres(new TenantStack(app, "next", props), "db");
    });
    await moving.deploy();
    expect((await tenant.get("Postgres", "db")).metadata).toMatchObject({ uid });
    expect(await succeed(moving.run(["state", "list"]))).not.toContain("postgres_db");
  });

  test("protection can be switched off and on again, and off lets destroy through", async () => {
    const current = code({ databases: ["appdb"], old: false });
    await deployment.synth(current, { protect: false }).deploy();
    await expectRefused(deployment.synth(() => {}).apply(), refusalOf("Postgres/app-db"));
    await deployment.synth(current).deploy();

    await succeed(deployment.synth(current, { protect: false }).run(["destroy", "-auto-approve"]));
    expect((await live()).map(({ uid }) => uid)).toEqual(Object.keys(KINDS).map(() => undefined));
  });
});

test("data that the code never had is protected too, where a deploy would drop it", async () => {
  const deployment = await newDeployment();
  const { tenant } = deployment;
  await succeed(tenant.apply("Postgres", "db", { databases: { by_hand: { roles: {} } } }));
  const code = (databases: string[]) => (stack: TenantStack) => {
    new Postgres(stack, "db", { databases: named(databases) });
    new Kafka(stack, "events", {
      topics: topics(new TerraformVariable(stack, "topic", { default: "orders" }).stringValue),
    });
  };
  const props = { adopt: ["Postgres/db"] };
  expect((await deployment.synth(code([]), props).apply()).text).toContain(
    'allowDestroy: ["Postgres/db/databases/by_hand"]',
  );
  await deployment.synth(code(["by_hand"]), props).deploy();

  // Apply keeps a map key that it never sent, but replaces a list.
  const patch = (kind: string, name: string, spec: object) =>
    succeed(tenant.kubectl(["patch", kind, name, "--type=merge", "--patch", JSON.stringify({ spec })]));
  await patch("postgres", "db", { databases: { dashboard: { roles: {} } } });
  await patch("kafka", "events", { topics: topics("orders", "dashboard") });
  const refused = await deployment.apply({ env: { TF_VAR_topic: "renamed" } });
  expect(refused.text).toContain('allowDestroy: ["Kafka/events/topics/orders", "Kafka/events/topics/dashboard"]');
  expect((await tenant.get("Kafka", "events")).spec.topics).toHaveLength(2);
});

test("pointing a stack's state at another tenant fails the plan", async () => {
  const [home, other] = await newTenants(2);
  const deployment = new Deployment(home);
  const state = { bucket: "acme-state", key: "fixed.tfstate" };
  const code = (stack: TenantStack) => new Postgres(stack, "db");
  await deployment.synth(code, { state }).deploy();
  const { uid } = (await home.get("Postgres", "db")).metadata;

  const moved = await deployment.synth(code, { state, tenant: other.name }).apply();
  expect(moved).toMatchObject({ code: 1, text: expect.stringContaining(`Postgres/db: was deployed to ${home.name}`) });
  expect((await home.get("Postgres", "db")).metadata.uid).toBe(uid);
});
