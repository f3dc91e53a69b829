import fs from "node:fs";
import path from "node:path";
import { Kafka, Postgres, TenantStack, type TenantStackProps } from "../../constructs";
import { ownerOf } from "../../core/contract/owner";
import { Project } from "../support/project";
import { cli, report } from "../support/review";
import { newTenant, type RunResult, succeed, type Tenant } from "../support/sandbox";
import { Dashboard, TeamDeployment, topics } from "../support/teams";

let tenant: Tenant;
let dashboard: Dashboard;
/** The stack prod of the project shop. */
let shop: TeamDeployment;

const shopCode =
  ({ bus = ["a", "b"], db = true } = {}) =>
  (stack: TenantStack) => {
    if (db) new Postgres(stack, "db", { waitForReady: false });
    new Kafka(stack, "bus", { topics: topics(...bus), waitForReady: false });
  };

/** A repository that is deployed with the cdktf CLI. */
function repository(name: string, code: string) {
  const project = new Project(tenant).write(code);
  fs.writeFileSync(path.join(project.directory, "package.json"), JSON.stringify({ name }));
  return project;
}

const textOf = ({ stdout, stderr }: RunResult) => `${stdout} ${stderr}`.replace(/[\s│]+/g, " ");

async function everything() {
  const objects = [...(await dashboard.list("Postgres")), ...(await dashboard.list("Kafka"))];
  return objects.map(({ metadata: { name, uid, annotations }, spec }) => ({ name, uid, annotations, spec }));
}

/** The attempt must fail with these words, and leave every object as it was. */
async function expectRefused(attempt: () => Promise<RunResult>, ...mentions: string[]) {
  const before = await everything();
  const result = await attempt();
  for (const mention of mentions) expect(textOf(result)).toContain(mention);
  expect(result.code).toBe(1);
  expect(await everything()).toEqual(before);
}

beforeAll(async () => {
  tenant = await newTenant();
  dashboard = new Dashboard(tenant);
  shop = new TeamDeployment(tenant, "shop");
  await shop.synth(shopCode()).deploy();
  await dashboard.create("Postgres", "by-hand", { size: "20Gi" });
});

describe("under plain cdktf deploy", () => {
  let preview: Project;
  const previewCode = (objects: string, more = {}) =>
    `const stack = new lib.TenantStack(app, "preview", { ...props, protect: false, ...${JSON.stringify(more)} }); ${objects}`;
  const run = (project: Project, command: string) => () => project.cdktf([command, "--auto-approve"]);

  test("a preview cannot take a database of prod, nor change one from the dashboard", async () => {
    preview = repository(
      "shop",
      previewCode('new lib.Postgres(stack, "db"); new lib.Postgres(stack, "by-hand", { size: "30Gi" });'),
    );
    const owner = `belongs to stack prod of project shop (state acme-state/${tenant.name}/prod.tfstate)`;
    const unowned = "exists already and has no owner";
    await expectRefused(
      run(preview, "deploy"),
      `Postgres/db: ${owner}`,
      `Postgres/by-hand: ${unowned}`,
      'adopt: ["Postgres/db", "Postgres/by-hand"]',
    );

    const { refused, risks } = JSON.parse(await succeed(preview.cli(["diff", "preview", "--format=json"])));
    expect({ refused, risks }).toMatchObject({
      refused: true,
      risks: [
        { object: "Postgres/by-hand", refused: true, message: expect.stringContaining(unowned) },
        { object: "Postgres/db", refused: true, message: expect.stringContaining(owner) },
      ],
    });
  });

  test("a preview adopts a database only by name, even if it would leave it unchanged", async () => {
    const declared = 'new lib.Postgres(stack, "by-hand", { size: "20Gi", waitForReady: false });';
    const others = async () => (await everything()).filter(({ name }) => name !== "by-hand");
    const before = await others();
    await expectRefused(run(preview.write(previewCode(declared)), "deploy"), 'adopt: ["Postgres/by-hand"]');
    preview.write(previewCode(declared, { adopt: ["Postgres/by-hand"] }));
    expect(JSON.parse(await succeed(preview.cli(["diff", "preview", "--format=json"])))).toMatchObject({
      changes: [{ object: "Postgres/by-hand", action: "adopt", fields: [] }],
      risks: [],
    });
    await succeed(run(preview, "deploy")());
    expect(await others()).toEqual(before);
    expect(ownerOf(await tenant.get("Postgres", "by-hand"))).toMatchObject({ project: "shop", stack: "preview" });
    await succeed(run(preview, "destroy")());
    expect(await tenant.get("Postgres", "by-hand")).toBeUndefined();
  });

  test("another repository with the same state key can neither deploy nor destroy", async () => {
    const other = repository("billing", 'new lib.TenantStack(app, "prod", { ...props, protect: false });');
    const mentions = ["prod.tfstate was written by project shop, and this is project billing", "state.key of its own"];
    await expectRefused(run(other, "deploy"), ...mentions);
    const cwd = path.join(other.outdir, "stacks", "prod");
    await expectRefused(() => tenant.run("terraform", ["destroy", "-auto-approve", "-no-color"], { cwd }), ...mentions);
  });

  test("a key that is left in allowDestroy does not release a later topic of that name", async () => {
    const key = "Kafka/bus/topics/b";
    const liveTopics = async () => (await tenant.get("Kafka", "bus")).spec.topics.map(({ name }: any) => name);
    await shop.synth(shopCode({ bus: ["a"] }), { allowDestroy: [key] }).deploy();
    expect(await liveTopics()).toEqual(["a"]);

    await dashboard.edit("Kafka", "bus", { topics: topics("a", "b") });
    const again = repository(
      "shop",
      `const stack = new lib.TenantStack(app, "prod", { ...props, allowDestroy: ["${key}"] });
       new lib.Postgres(stack, "db");
       new lib.Kafka(stack, "bus", { topics: ${JSON.stringify(topics("a"))} });`,
    );
    await expectRefused(run(again, "deploy"), `"${key}" is spent`, `allowDestroy: ["${key}", "${key}#2"]`);
    expect(await report(shop)).toMatchObject({ refused: true, allowDestroy: `allowDestroy: ["${key}", "${key}#2"]` });

    await shop.synth(shopCode({ bus: ["a"] }), { allowDestroy: [`${key}#2`] }).deploy();
    expect(await liveTopics()).toEqual(["a"]);
  });
});

test("adopt takes an object over, and its former owner forgets it even with its key in allowDestroy", async () => {
  const { uid } = (await tenant.get("Postgres", "db")).metadata;
  const billing = new TeamDeployment(tenant, "billing", "prod", "tofu");
  const database = (stack: TenantStack) => new Postgres(stack, "db", { size: "30Gi", waitForReady: false });
  await billing.synth(database, { state: { bucket: "billing" }, adopt: ["Postgres/db"] }).deploy();

  const owner = "now belongs to stack prod of project billing";
  const unprotected = shop.synth(shopCode({ bus: ["a"] }), { protect: false });
  await expectRefused(() => cli(unprotected, ["destroy", "prod", "--auto-approve"]), owner, "remove it from the code");

  shop.synth(shopCode({ bus: ["a"], db: false }), { allowDestroy: ["Postgres/db"] });
  expect(await report(shop)).toMatchObject({
    risks: [],
    changes: expect.arrayContaining([expect.objectContaining({ object: "Postgres/db", action: "forget" })]),
  });
  await expectRefused(() => shop.apply(), owner, 'forget: ["Postgres/db"]');
  await succeed(cli(shop, ["deploy", "prod", "--auto-approve"]));
  expect(await succeed(shop.run(["state", "list"]))).not.toMatch(/postgres/i);
  const live = await tenant.get("Postgres", "db");
  expect([live.metadata.uid, ownerOf(live)?.project, live.spec.size]).toEqual([uid, "billing", "30Gi"]);
});

test("renaming the project and the stack, and moving the state, recreate nothing", async () => {
  const { uid } = (await tenant.get("Kafka", "bus")).metadata;
  const code = shopCode({ bus: ["a"], db: false });
  shop.renameProject("store").synth(code);
  expect((await report(shop)).risks).toMatchObject([
    {
      object: "state",
      refused: true,
      remedies: [expect.any(String), expect.stringContaining('previousProject: "shop"')],
    },
  ]);

  const state = { bucket: "acme-state", key: "store/live.tfstate" };
  shop.synth(code, { state, previousProject: "shop" });
  await succeed(shop.run(["init", "-migrate-state", "-force-copy"]));
  await shop.deploy();

  const renamed = new TeamDeployment(tenant, "store", "live");
  await expectRefused(() => renamed.synth(() => {}, { state, protect: false }).apply(), "deployed by stack prod");
  await renamed.synth(code, { state }).deploy();
  const live = await tenant.get("Kafka", "bus");
  expect([live.metadata.uid, ownerOf(live)]).toEqual([
    uid,
    { project: "store", stack: "live", state: "acme-state/store/live.tfstate" },
  ]);
});

test.each([
  ["forget in the old stack", { forget: ["Postgres/moving"] }, {}],
  ["the new stack deployed first", { forget: ["Postgres/moving"] }, { adopt: ["Postgres/moving"] }],
])("an object moves between the stacks of one app with %s", async (_way, old, next) => {
  const own = await newTenant();
  const from = new TeamDeployment(own, "shop", "old");
  const to = new TeamDeployment(own, "shop", "next");
  await from.synth((stack) => new Postgres(stack, "moving", { waitForReady: false })).deploy();
  const { uid } = (await own.get("Postgres", "moving")).metadata;

  const props: TenantStackProps = { tenant: own.name, state: { bucket: "acme-state" } };
  for (const deployment of "adopt" in next ? [to, from] : [from, to]) {
    deployment.synthApp((app) => {
      new TenantStack(app, "old", { ...props, ...old });
      new Postgres(new TenantStack(app, "next", { ...props, ...next }), "moving", {
        size: "30Gi",
        waitForReady: false,
      });
    });
    await deployment.deploy();
  }
  const live = await own.get("Postgres", "moving");
  expect([live.metadata.uid, ownerOf(live)?.stack, live.spec.size]).toEqual([uid, "next", "30Gi"]);
});
