import path from "node:path";
import { TerraformOutput, TerraformResource } from "cdktf";
import { HelmChart, HTTPCache, Kafka, Manifests, Postgres, Redis, Secret, type TenantStack } from "../../constructs";
import { newCluster } from "../support/cluster";
import { type Deployment, newDeployment } from "../support/deployment";
import { cli, report, risksOf } from "../support/review";
import { succeed } from "../support/sandbox";
import { Dashboard, topics } from "../support/teams";
import { claim, configMap, deployment as pods, job, manifest, widget, widgetCrd } from "../support/workloads";

const VAULT = path.join(__dirname, "../fixtures/charts/vault");

/** Whoever is on call has none of the app's secrets. */
const ON_CALL = { GITHUB_TRIGGERING_ACTOR: "grace", TF_VAR_password: undefined };

function rollback(deployment: Deployment, ...args: string[]) {
  return cli(deployment, ["rollback", deployment.stackName, ...args], { env: ON_CALL });
}

describe("a tenant stack", () => {
  let deployment: Deployment;

  const code =
    ({ isBad = false, keeps = isBad }) =>
    (stack: TenantStack) => {
      const users = { app: { password: Secret.variable("password") }, ...(keeps && { reader: {} }) };
      const databases = keeps ? { logs: { roles: { readonly: ["reader"] } } } : undefined;
      const postgresql = { parameters: { max_connections: isBad ? "5" : "100" } };
      new Postgres(stack, "db", { size: keeps ? "20Gi" : "10Gi", users, databases, postgresql });
      new Kafka(stack, "bus", { topics: topics("orders"), kafka: { replicas: isBad ? 5 : 3 }, waitForReady: false });
      new HTTPCache(stack, isBad ? "new" : "old", { endpoints: ["10.0.0.1:80"], waitForReady: false });
      if (keeps) new Redis(stack, "cache", { waitForReady: false });
      new TerraformResource(stack, "other", { terraformResourceType: "terraform_data" });
      new TerraformOutput(stack, "greeting", { value: "hello" });
    };

  beforeAll(async () => {
    deployment = await newDeployment();
    deployment.env = { TF_VAR_password: "old-hunter2" };
    await deployment.synth(code({})).deploy();
    deployment.env = { TF_VAR_password: "new-hunter2" };
    await deployment.synth(code({ isBad: true })).deploy();
  });

  test("is not written to for a wrong revision, or without an answer", async () => {
    expect(await rollback(deployment, "3")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("test has no revision 3; give one from 1 to 2"),
    });
    expect((await rollback(deployment, "HEAD~1")).stderr).toContain('"HEAD~1" is not a revision');
    expect(await rollback(deployment)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("add --auto-approve"),
    });
    expect(await deployment.tenant.get("HTTPCache", "old")).toBeUndefined();
  });

  test("gets its settings back from the bad app, and keeps its data and its password", async () => {
    const { tenant } = deployment;
    await new Dashboard(tenant).edit("Kafka", "bus", { topics: topics("orders", "by-hand") });
    await tenant.setFaults("Postgres", "db", { fail: "not yet" });
    const failed = await rollback(deployment.synth(code({ isBad: true }), { readyTimeout: "1s" }), "--auto-approve");
    expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining("not ready after 1s") });
    await tenant.liftFaults("Postgres", "db");

    // The second run finishes the first, and does not take it back.
    const {
      code: exitCode,
      stdout,
      stderr,
    } = await rollback(deployment.synth(code({ isBad: true })), "--auto-approve");
    expect({ exitCode, stderr }).toMatchObject({ exitCode: 0 });
    expect(stdout).toContain("test is rolled back to revision 1");
    expect(stdout.split("To make the code match")[1]).toBe(failed.stdout.split("To make the code match")[1]);
    expect(failed.stdout + failed.stderr + stdout + stderr).not.toMatch(/hunter2|target/);
    expect(failed.stdout.match(/(?<=^Kept as it is now\n(?: .*\n)* +)\S[^:]*/gm)).toEqual([
      "Kafka/bus spec.topics[by-hand]",
      "Postgres/db spec.databases.logs",
      "Postgres/db spec.size",
      "Postgres/db spec.users.app.password",
      "Postgres/db spec.users.reader",
      "Redis/cache",
    ]);
    expect(failed.stdout.split("To make the code match, before the next deploy\n")[1].split("\n")).toEqual([
      "  HTTPCache/new: remove it",
      "  HTTPCache/old: declare it again",
      "  Kafka/bus: set spec.kafka.replicas to 3",
      '  Kafka/bus: set spec.topics[by-hand] to {"name":"by-hand","partitions":1,"replicas":3}',
      '  Postgres/db: set spec.postgresql.parameters.max_connections to "100"',
      "",
    ]);

    expect((await tenant.get("Postgres", "db")).spec).toMatchObject({
      ...{ size: "20Gi", users: { app: { password: "new-hunter2" }, reader: {} }, databases: { logs: {} } },
      postgresql: { parameters: { max_connections: "100" } },
    });
    expect((await tenant.get("Kafka", "bus")).spec).toMatchObject({
      kafka: { replicas: 3 },
      topics: topics("orders", "by-hand"),
    });
    const others = [tenant.get("Redis", "cache"), tenant.get("HTTPCache", "old"), tenant.get("HTTPCache", "new")];
    expect((await Promise.all(others)).map(Boolean)).toEqual([true, true, false]);
    const revisions = JSON.parse(await succeed(cli(deployment, ["history", "test", "--format=json"])));
    expect(revisions.slice(2)).toMatchObject([{ revision: 3, by: "grace", rollbackTo: 1 }]);
  });

  test("has reviews that say who rolled a change back, until the code matches", async () => {
    await new Dashboard(deployment.tenant).edit("Kafka", "bus", { topics: topics("orders") });
    const before = await report(deployment);
    expect(risksOf({ ...before, risks: before.risks.filter(({ code }) => code === "rolled-back") })).toEqual([
      "overwrites HTTPCache/new",
      "overwrites HTTPCache/old",
      "overwrites Kafka/bus spec.kafka.replicas",
      "overwrites Postgres/db spec.postgresql.parameters.max_connections",
    ]);
    expect(before).toMatchObject({ refused: false, resources: [] });
    expect((await deployment.plan()).text).toContain("this brings back a change that grace rolled back at 20");

    const after = await report(deployment.synth(code({ keeps: true })));
    expect(after.changes.map(({ object }) => object)).toEqual(["Kafka/bus"]);
    expect(after).toMatchObject({ risks: [], resources: [] });
  });
});

test("a workload stack gets its image and settings back, and keeps its volumes, secrets and Jobs", async () => {
  const { apps, declare, live } = await newCluster();
  const deploy = (version: number) => {
    const web = pods("web", `app:${version}`);
    web.spec.template.spec.containers[0].env = [
      { name: "MODE", value: `mode-${version}` },
      { name: "PEER", value: Secret.variable("password") },
    ];
    const db = { ...widget("db"), spec: { mode: version, storage: { size: `${version}Gi` } } };
    const login = manifest("v1", "Secret", "login", { stringData: { password: Secret.variable("password") } });
    const added = version === 2 ? [configMap("added"), claim("more")] : [];
    const objects = [web, widgetCrd(), db, login, job("migrate", { image: `job:${version}` }), ...added];
    apps.env.TF_VAR_password = `hunter2-${version}`;
    return declare((stack) => {
      new Manifests(stack, "shop", { objects, waitForReady: false });
      new HelmChart(stack, "vault", { chart: VAULT, values: { debug: version === 2 }, waitForReady: false });
    }).deploy();
  };
  await deploy(1);
  await deploy(2);
  const KINDS = "deployments,jobs,secrets,configmaps,persistentvolumeclaims,widgets";
  const before = await live(KINDS);

  const output = await succeed(rollback(apps, "--auto-approve", "--format=json"));
  const { kept, codeEdits, outcome } = JSON.parse(output);
  expect(output).not.toContain("hunter2");
  expect(outcome).toBe("deployed");
  expect(kept.map(({ object, path = "" }: any) => `${object} ${path}`.trim())).toEqual([
    "Deployment/default/web spec.template.spec.containers[web].env[PEER].value",
    "Job/default/migrate",
    "PersistentVolumeClaim/default/more",
    "Secret/default/login",
    "Widget.example.com/default/db spec.storage.size",
  ]);
  expect(codeEdits).toMatchObject([
    { object: "ConfigMap/default/added", action: "remove" },
    { object: "ConfigMap/default/vault", fields: [{ path: "data.debug", before: "true" }] },
    { object: "Deployment/default/web", fields: [{ after: "mode-1" }, { before: "app:2", after: "app:1" }] },
    { object: "Widget.example.com/default/db", fields: [{ path: "spec.mode", after: 1 }] },
  ]);
  const after = await live(KINDS);
  expect(after["Deployment/web"].spec.template.spec.containers).toMatchObject([
    { image: "app:1", env: [{ value: "mode-1" }, { value: "hunter2-2" }] },
  ]);
  expect(Object.keys(before).filter((key) => !(key in after))).toEqual(["ConfigMap/added"]);
  expect(after["Widget/db"].spec).toEqual({ mode: 1, storage: { size: "2Gi" } });
  expect(after["ConfigMap/vault"].data).toEqual({ host: "vault.example.com" });
  expect(after["Job/vault-announce"].metadata.uid).toBe(before["Job/vault-announce"].metadata.uid);
  const next = await report(apps);
  expect([next.charts, next.resources]).toEqual([undefined, []]);
  for (const key of ["Job/migrate", "Secret/vault", "Secret/login", "PersistentVolumeClaim/more"]) {
    expect([key, after[key].metadata.annotations, after[key].data]).toEqual([
      key,
      before[key].metadata.annotations,
      before[key].data,
    ]);
  }
});
