import fs from "node:fs";
import path from "node:path";
import { ListObjectVersionsCommand } from "@aws-sdk/client-s3";
import { resource } from "@cdktf/provider-null";
import { Kafka, Postgres, Redis, Secret, type TenantStack, VirtualMachine } from "../../constructs";
import { findKind } from "../../core/platform/catalogue";
import { API_VERSION } from "../../core/platform/devspace";
import { type Deployment, newDeployment } from "../support/deployment";
import { cli, report, risksOf } from "../support/review";
import { succeed } from "../support/sandbox";

const [OLD_PASSWORD, NEW_PASSWORD] = ["first-hunter2", "second-hunter2"];
/** Synth warns of the user "app". */
const ONLY_WARNINGS = expect.stringMatching(
  /^warning: \[test\/db\] users.app: .+"operator-user"\)\)\n(warning: .+\n)*$/,
);
const topic = (name: string, partitions = 3) => ({ name, partitions, replicas: 3 });

function deployed(stack: TenantStack, changes: { size?: string; redis?: number } = {}) {
  new Postgres(stack, "db", {
    version: "v16",
    size: changes.size ?? "10Gi",
    users: { app: { password: Secret.variable("password") } },
    databases: { app: {}, legacy: {} },
  });
  new Kafka(stack, "events", { topics: [topic("orders"), topic("audit")] });
  new Redis(stack, "cache", { version: "v8", replicas: changes.redis ?? 2 });
  new VirtualMachine(stack, "bastion", { cloudInit: "#cloud-config\npackages:\n  - git\n" });
}

function risky(stack: TenantStack) {
  new Postgres(stack, "db", {
    version: "v17",
    external: true,
    users: { app: { password: Secret.variable("password") } },
    databases: { app: {} },
  });
  new Kafka(stack, "events", { topics: [topic("audit"), topic("orders", 6)], kafka: { size: "1Ti" } });
  new VirtualMachine(stack, "bastion", { cloudInit: "#cloud-config\npackages:\n  - curl\n" });
  const extra = new resource.Resource(stack, "extra");
  new Redis(stack, "taken", { version: "v8", replicas: 3, labels: { run: extra.id } });
}

let deployment: Deployment;
const pathOf = (kind: string, name: string) =>
  `/apis/${API_VERSION}/namespaces/${deployment.tenant.name}/${findKind(kind)!.plural}/${name}`;
const stateVersions = async () => {
  const { tenant } = deployment;
  return (await tenant.s3().send(new ListObjectVersionsCommand({ Bucket: tenant.bucket }))).Versions!.length;
};

beforeAll(async () => {
  deployment = await newDeployment();
  deployment.env = { TF_VAR_password: OLD_PASSWORD };
  await deployment.synth(deployed).deploy();
  await succeed(deployment.tenant.apply("Redis", "taken", { version: "v8", replicas: 1 }));
});

describe("a change that protection refuses", () => {
  const env = { TF_VAR_password: NEW_PASSWORD };
  const ALLOW = 'allowDestroy: ["Postgres/db/databases/legacy", "Redis/cache"]';
  let own: Awaited<ReturnType<typeof report>>;

  test("is reviewed in full by the view role on a new machine, with no write and nothing left behind", async () => {
    deployment.synth(risky, { adopt: ["Redis/taken"] }).forgetInit();
    const [requests, versions, config] = [deployment.tenant.audit().length, await stateVersions(), deployment.config];
    own = await report(deployment, [], { user: "view", env });

    expect(risksOf(own)).toEqual([
      "destroys Postgres/db spec.databases",
      "destroys Redis/cache",
      "overwrites Redis/taken",
      "ignored VirtualMachine/bastion spec.cloudInit",
      "disrupts Postgres/db spec.version",
      "disrupts Postgres/db spec.users.app.password",
      "exposes Postgres/db spec.external",
    ]);
    expect(own).toMatchObject({ refused: true, allowDestroy: ALLOW, drift: [] });
    expect(own.resources).toEqual([{ address: "null_resource.extra", action: "create" }]);
    expect(own.changes.find(({ object }) => object === "Kafka/events")!.fields).toEqual([
      { path: "spec.kafka.size", before: "10Gi", after: "1Ti" },
      { path: "spec.topics[orders].partitions", before: 3, after: 6 },
    ]);
    expect(own.changes.find(({ object }) => object === "Redis/taken")!.fields).toEqual([
      { path: "metadata.labels.run", after: "(known after apply)" },
      { path: "spec.replicas", before: 1, after: 3 },
    ]);
    expect(own.warnings[0]).toMatch(/of storage, over its quota of 2048Gi/);
    expect(JSON.stringify(own)).not.toMatch(/hunter2|cdktf-devspace\/|devspace_/);

    const audited = deployment.tenant.audit().slice(requests);
    expect(new Set(audited.map(({ verb }) => verb))).toEqual(new Set(["get", "list"]));
    expect(audited.every(({ user }) => user.groups.includes(`${deployment.tenant.name}-view`))).toBe(true);
    expect(await stateVersions()).toBe(versions);
    expect(deployment.config).toBe(config);
    expect(fs.readdirSync(path.dirname(deployment.directory))).toEqual(["test"]);
    expect(fs.readdirSync(deployment.directory).sort()).toEqual([".terraform.lock.hcl", "cdk.tf.json"]);
  });

  test("gets the same report from the plan that failed, by that plan's variables", async () => {
    expect((await deployment.run(["plan", "-out=plan"], { env })).code).toBe(1);
    expect(await report(deployment, ["--plan"])).toEqual(own);
  });

  test("reads as text with no secret and no colour", async () => {
    const { code, stdout, stderr } = await cli(deployment, ["diff", "test", "--exit-code"], { env });
    expect({ code, stderr }).toEqual({ code: 2, stderr: ONLY_WARNINGS });
    expect(stdout).toContain(`\n    ${ALLOW}\n`);
    expect(stdout).toContain('~ spec.version: "v16" → "v17"\n');
    expect(stdout).toContain("~ spec.users.app.password: changed (secret)\n");
    expect(stdout).toMatch(/- {3}- git\n +\+ {3}- curl\n/);
    expect(stdout).not.toContain("hunter2");
    expect(stdout).not.toContain("\u001b");
  });

  test("is let through by the line that the report gave, and still listed", async () => {
    deployment.synth(risky, { adopt: ["Redis/taken"], allowDestroy: JSON.parse(ALLOW.replace("allowDestroy:", "")) });
    await succeed(deployment.run(["plan", "-out=plan"], { env }));
    const allowed = await report(deployment, ["--plan", path.join(deployment.directory, "plan")]);
    expect(allowed.refused).toBe(false);
    expect(allowed.allowDestroy).toBeUndefined();
    expect(risksOf(allowed)).toEqual(risksOf(own));
  });
});

test("a missing plan, and one for other code, are failures", async () => {
  deployment.synth(deployed);
  const stale = await cli(deployment, ["diff", "test", "--plan"]);
  expect(stale).toMatchObject({ code: 1, stdout: "" });
  expect(stale.stderr).toMatch(/is stale: the code of \S+ has changed since; run `cdktf diff test`/);
  const missing = await cli(deployment, ["diff", "test", "--plan", "absent"]);
  expect(missing).toMatchObject({ code: 1, stdout: "" });
  expect(missing.stderr).toContain("the plan absent does not exist");
});

test("a respelled quantity is no change, although it is sent", async () => {
  deployment.synth((stack) => deployed(stack, { size: "10240Mi" }));
  expect(await cli(deployment, ["diff", "test", "--exit-code"])).toEqual({
    code: 0,
    stdout: `test (${deployment.tenant.name}): no changes\n\nWarnings\n  with no setting changed, the deploy still writes Postgres/db\n`,
    stderr: ONLY_WARNINGS,
  });
});

test("drift is told apart, with what the next deploy really does to it", async () => {
  const { api } = deployment.tenant;
  await api.merge(pathOf("Postgres", "db"), { spec: { size: "5Gi", users: { admin: { password: "by-hand" } } } });
  await api.merge(pathOf("Kafka", "events"), { spec: { kafka: { replicas: 5 } } });
  await api.remove(pathOf("VirtualMachine", "bastion"));
  await deployment.tenant.gone("VirtualMachine", "bastion");
  deployment.synth((stack) => deployed(stack, { redis: 3 }));
  await succeed(deployment.run(["plan", "-out=plan"]));

  const drifted = await report(deployment, ["--plan"]);
  expect(drifted.drift).toEqual([
    {
      object: "Kafka/events",
      event: "edited",
      fields: [{ path: "spec.kafka.replicas", before: 3, after: 5, deploy: "keeps" }],
    },
    {
      object: "Postgres/db",
      event: "edited",
      fields: [
        { path: "spec.size", before: "10Gi", after: "5Gi", deploy: "reverts" },
        { path: "spec.users.admin", after: { password: "(secret)" }, deploy: "keeps" },
      ],
    },
    { object: "VirtualMachine/bastion", event: "deleted", fields: [] },
  ]);
  expect(drifted.changes.map(({ object }) => object)).toEqual(["Redis/cache"]);
  expect(risksOf(drifted)).toEqual([]);

  await deployment.tenant.setFaults("Redis", "cache", { refuse: "not now" });
  expect((await deployment.apply()).text).toContain("not now");
  expect((await deployment.tenant.get("Kafka", "events")).spec.kafka.replicas).toBe(5);
  const { spec } = await deployment.tenant.get("Postgres", "db");
  expect(spec).toMatchObject({ size: "10Gi", users: { admin: { password: "by-hand" } } });
});

test("a plan from before a deploy is stale", async () => {
  const { code, stderr } = await cli(deployment, ["diff", "test", "--plan"]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/is stale: a deploy has changed \S+ since/);
});

test("an update that the API refused is still a change, and no drift", async () => {
  const { changes, drift } = await report(deployment);
  expect(changes).toEqual([
    {
      object: "Redis/cache",
      action: "update",
      note: "the API refused the last update",
      fields: [{ path: "spec.replicas", before: 2, after: 3 }],
    },
  ]);
  expect(drift.map(({ object }) => object)).toEqual(["Kafka/events", "Postgres/db"]);
});
