// Ways in which data could fall between the code, the state and the live objects, under plain Terraform and OpenTofu.
import fs from "node:fs";
import path from "node:path";
import { ListObjectVersionsCommand } from "@aws-sdk/client-s3";
import { resource } from "@cdktf/provider-null";
import { Fn, TerraformLocal } from "cdktf";
import { Kafka, Postgres, Redis, type TenantStack } from "../../constructs";
import { Deployment, ENGINES } from "../support/deployment";
import { proxyApplications } from "../support/group-outage";
import { Project } from "../support/project";
import { cli, report } from "../support/review";
import { CLI, eventually, newTenant, succeed, type Tenant } from "../support/sandbox";
import { Dashboard, TeamDeployment, topics } from "../support/teams";

const named = (...names: string[]) => Object.fromEntries(names.map((name) => [name, {}]));
const withDatabases =
  (...names: string[]) =>
  (stack: TenantStack) =>
    new Postgres(stack, "db", { version: "v17", databases: named(...names) });
const databasesOf = async (tenant: Tenant) => Object.keys((await tenant.get("Postgres", "db")).spec.databases).sort();
const failing = (text: string) => ({ code: 1, text: expect.stringContaining(text) });
const DESTROY = ["destroy", "-auto-approve"];

/** A token spares each hook the login. */
async function signedIn<T extends Deployment>(deployment: T) {
  deployment.env = { TF_VAR_devspace_token: await deployment.tenant.token(), KUBECTL_PROVIDER_APPLY_RETRY_COUNT: "0" };
  return deployment;
}

describe.each(ENGINES)("on %s", (engine) => {
  const fresh = async () => signedIn(new Deployment(await newTenant(), engine));

  test("a revert does not drop a database, whatever the live object's annotations or the state say", async () => {
    const deployment = await fresh();
    const { tenant } = deployment;
    await deployment.synth(withDatabases("app")).deploy();
    await new Dashboard(tenant).replace("Postgres", "db");
    await deployment.synth(withDatabases("app", "new")).deploy();
    const refusal = failing('allowDestroy: ["Postgres/db/databases/new"]');
    expect(await deployment.synth(withDatabases("app")).apply()).toMatchObject(refusal);

    await tenant.setFaults("Postgres", "db", { refuse: "not now" });
    expect(await deployment.synth(withDatabases("app", "new", "third")).apply()).toMatchObject(failing("not now"));
    await tenant.liftFaults("Postgres", "db");
    expect(await deployment.synth(withDatabases("app")).apply()).toMatchObject(refusal);

    await succeed(deployment.run(["state", "rm", "kubectl_manifest.postgres_db"]));
    expect(await deployment.apply()).toMatchObject(refusal);
    expect(await databasesOf(tenant)).toEqual(["app", "new"]);
  });

  test("the apply judges again: a saved plan, also a targeted one, drops no data that was added since", async () => {
    const deployment = await fresh();
    const { tenant } = deployment;
    const code = (size: string) => (stack: TenantStack) =>
      new Kafka(stack, "bus", { topics: topics("a"), kafka: { size } });
    await deployment.synth(code("10Gi")).deploy();
    const whole = await succeed(deployment.synth(code("20Gi")).run(["plan", "-out=whole"]));
    expect(whole).toContain("Plan: 0 to add, 1 to change, 0 to destroy.");

    await new Dashboard(tenant).edit("Kafka", "bus", { topics: topics("a", "late") });
    const refusal = failing('allowDestroy: ["Kafka/bus/topics/late"]');
    expect(await deployment.run(["apply", "whole"])).toMatchObject(refusal);

    await new Dashboard(tenant).edit("Kafka", "bus", { topics: topics("a") });
    await succeed(deployment.run(["plan", "-refresh=false", "-target=kubectl_manifest.kafka_bus", "-out=one"]));
    await new Dashboard(tenant).edit("Kafka", "bus", { topics: topics("a", "late") });
    expect(await deployment.run(["apply", "one"])).toMatchObject(refusal);
    expect((await tenant.get("Kafka", "bus")).spec).toMatchObject({ topics: { length: 2 }, kafka: { size: "10Gi" } });

    await new Dashboard(tenant).edit("Kafka", "bus", { topics: topics("a") });
    await succeed(deployment.run(["plan", "-out=old"]));
    expect(await deployment.synth(code("30Gi")).run(["apply", "old"])).toMatchObject(failing("plan again"));
  });

  test("an outage of the applications' API is no absence", async () => {
    const tenant = await newTenant();
    const outage = await proxyApplications(tenant);
    const deployment = await signedIn(new Deployment(tenant, engine));
    await deployment.synth(withDatabases("app"), { protect: false }).deploy();
    outage.isDown = true;

    const unavailable = { code: 1, stdout: "", stderr: expect.stringContaining("the API is unavailable") };
    expect(await cli(deployment, ["status", "test"])).toMatchObject(unavailable);
    expect(await deployment.run([...DESTROY, "-refresh=false"])).toMatchObject(failing("the API is unavailable"));
    const env = { ...deployment.env, DEVSPACE_OBJECT: "Postgres/db", DEVSPACE_UID: "any" };
    const hook = path.join(CLI, "../../hooks/tenant/uninstall.js");
    expect(await tenant.run(process.execPath, [hook], { cwd: deployment.directory, env })).toMatchObject(unavailable);
    expect(
      await cli(
        deployment.synth(() => {}),
        ["diff", "test"],
      ),
    ).toMatchObject(unavailable);

    outage.isDown = false;
    expect(await report(deployment)).toMatchObject({
      risks: [{ risk: "destroys", object: "Postgres/db", refused: true }],
    });
  });

  test("a former owner neither deletes an adopted object nor writes its state by looking, and can forget it", async () => {
    const tenant = await newTenant();
    const [shop, billing] = await Promise.all(
      ["shop", "billing"].map((project) => signedIn(new TeamDeployment(tenant, project, "prod", engine))),
    );
    await shop.synth(withDatabases("app"), { protect: false }).deploy();
    billing.synth(withDatabases("app"), { state: { bucket: "billing" }, adopt: ["Postgres/db"] });
    expect(await report(billing)).toMatchObject({ risks: [], changes: [{ action: "adopt", fields: [] }] });
    await billing.deploy();
    const { uid } = (await tenant.get("Postgres", "db")).metadata;

    const whose = "now belongs to stack prod of project billing";
    expect(await shop.run([...DESTROY, "-refresh=false"])).toMatchObject(failing(whose));
    const stateVersions = async () =>
      (await tenant.s3().send(new ListObjectVersionsCommand({ Bucket: tenant.bucket }))).Versions!.filter(({ Key }) =>
        Key!.endsWith(".tfstate"),
      ).length;
    const versions = await stateVersions();
    const planned = await shop.synth(() => {}, { allowDestroy: ["Postgres/db"] }).plan();
    expect(planned).toMatchObject(failing(`${whose} (state billing/`));
    expect(planned.text).toContain('forget: ["Postgres/db"]');
    expect(await stateVersions()).toBe(versions);
    expect(await shop.run([...DESTROY, "-refresh=false"])).toMatchObject(failing(whose));

    await shop.synth(() => {}, { forget: ["Postgres/db"] }).deploy();
    expect(await succeed(shop.run(["state", "list"]))).not.toContain("postgres");
    expect((await tenant.get("Postgres", "db")).metadata.uid).toBe(uid);
  });

  test("a destroy is judged also while the state has no sentinel, as after a failed first deploy", async () => {
    const deployment = await fresh();
    await deployment.synth(withDatabases("app")).deploy();
    await succeed(deployment.run(["state", "rm", "terraform_data.devspace_sentinel"]));
    expect(await deployment.synth(() => {}).run(DESTROY)).toMatchObject(failing("would be deleted with"));
    deployment.synth(() => {}, { protect: false, forget: ["Postgres/db"] });
    expect(await deployment.run(DESTROY)).toMatchObject(failing("although forget lists it"));
    expect(await databasesOf(deployment.tenant)).toEqual(["app"]);

    await deployment.synth(withDatabases("app")).deploy();
    expect((await deployment.plan()).code).toBe(0);
  });

  test("an impossible edit is refused wherever its value comes from, and whatever Ready says", async () => {
    const deployment = await fresh();
    const { tenant } = deployment;
    const fromLocals = (version: string, size: string) => (stack: TenantStack) => {
      const local = (name: string, value: string) => new TerraformLocal(stack, name, value).asString;
      new Postgres(stack, "db", { version: local("major", version), size: local("size", size) });
    };
    const fromResource = (size: string) => (stack: TenantStack) => {
      const { id } = new resource.Resource(stack, "late", { triggers: { size } });
      new Postgres(stack, "db", { version: "v17", size: Fn.element([size], Fn.lengthOf(id)) });
    };
    await deployment.synth(fromLocals("v17", "100Gi")).deploy();
    const planned = await deployment.synth(fromLocals("v14", "1Gi")).plan();
    expect(planned).toMatchObject(failing("blocked Postgres/db spec.version: a downgrade is not supported"));
    expect(planned.text).toContain("blocked Postgres/db spec.size");

    await deployment.synth(fromResource("100Gi")).deploy();
    expect((await deployment.plan()).code).toBe(0);
    // The plan cannot know this value, so the gate refuses it.
    expect(await deployment.synth(fromResource("1Gi")).apply()).toMatchObject(failing("blocked Postgres/db spec.size"));

    const plain = (size: string) => (stack: TenantStack) => new Postgres(stack, "db", { version: "v17", size });
    await tenant.setFaults("Postgres", "db", { fail: "over the quota" });
    expect(await deployment.synth(plain("500Gi"), { readyTimeout: "2s" }).apply()).toMatchObject(failing("not ready"));
    await tenant.ready("Postgres", "db", "False");
    expect(await deployment.synth(plain("1Gi")).plan()).toMatchObject(failing("blocked Postgres/db spec.size"));
    // Only the edit that broke it can be taken back.
    expect((await deployment.synth(plain("100Gi")).plan()).code).toBe(2);
    expect((await tenant.get("Postgres", "db")).spec).toMatchObject({ version: "v17", size: "500Gi" });
  });

  test("after a failed wait a review and a plan have changes, until the object runs", async () => {
    const deployment = await fresh();
    const { tenant } = deployment;
    await tenant.setFaults("Postgres", "db", { fail: "no storage class" });
    expect(await deployment.synth(withDatabases(), { readyTimeout: "1s" }).apply()).toMatchObject(failing("not ready"));
    await tenant.ready("Postgres", "db", "False");
    expect(await cli(deployment, ["diff", "test", "--exit-code"])).toMatchObject({
      code: 2,
      stdout: expect.stringMatching(/: 1 not ready\n[^]*Postgres\/db: .*no storage class/),
    });
    expect((await deployment.plan()).code).toBe(2);

    await tenant.liftFaults("Postgres", "db");
    await tenant.ready("Postgres", "db");
    expect(await deployment.plan()).toMatchObject({ code: 0, text: expect.stringContaining("No changes") });
  });

  test("what a killed deploy made is named by every review, until it is forgotten", async () => {
    const deployment = await fresh();
    const { tenant } = deployment;
    await deployment.synth(withDatabases()).deploy();
    await tenant.setFaults("Redis", "stray", { slow: Infinity });
    deployment.synth((stack) => [withDatabases()(stack), new Redis(stack, "stray")]);
    const running = await deployment.start(["apply", "-auto-approve"], { detached: true });
    await eventually(() => tenant.get("Redis", "stray"));
    process.kill(-running.child.pid!, "SIGKILL");
    await running.result;
    await deployment.synth(withDatabases()).unlock();

    const mention = "Redis/stray: runs under this stack's name but is not in its state";
    expect((await deployment.plan()).text).toContain(mention);
    expect(await report(deployment)).toMatchObject({ hasChanges: true, risks: [{ code: "unrecorded-object" }] });

    await deployment.synth(withDatabases(), { forget: ["Redis/stray"] }).deploy();
    expect(await report(deployment.synth(withDatabases()))).toMatchObject({ hasChanges: false });
    expect(await tenant.get("Redis", "stray")).toBeDefined();
  });

  test("a plan reads well in a pull request", async () => {
    const deployment = await fresh();
    const code = (name: string, version: string) => (stack: TenantStack) => new Postgres(stack, name, { version });
    await deployment.synth(code("db", "v16")).deploy();

    const upgrade = await deployment.synth(code("db", "v17")).plan();
    expect(upgrade).toMatchObject({ code: 2, text: expect.stringContaining("0 to add, 1 to change, 0 to destroy") });
    expect(upgrade.text).toMatch(/Warning: .* This change has risks\. disrupts Postgres\/db spec\.version: /);

    const { stderr } = await deployment.synth(code("orders", "v16")).plan();
    expect(stderr.slice(stderr.indexOf("This change is refused")).trim().split("\n")).toEqual([
      "This change is refused. Nothing was written.",
      expect.stringMatching(/^ {2}destroys {2}Postgres\/db: would be deleted with /),
      `    If you have renamed its construct, keep the object's name with name: "db"`,
      "    To keep it, declare it again",
      '    To leave it running outside this stack, give the stack forget: ["Postgres/db"]',
      expect.stringMatching(/^ {2}See .*refusals\.md#protected-object$/),
      "To destroy that data, give the stack:",
      '  allowDestroy: ["Postgres/db"]',
    ]);
    expect(stderr).not.toMatch(/terraform_data|null_resource|prevent_destroy/);
  });
});

test("deploy applies the code that it reviewed, whatever is edited and synthesized while it waits", async () => {
  const tenant = await newTenant();
  const app = (size: string, more = "") => `
    new lib.Redis(new lib.TenantStack(app, "dev", props), "cache");
    new lib.Postgres(new lib.TenantStack(app, "prod", props), "db", { version: "v17", size: "${size}", ${more} });`;
  const project = new Project(tenant).write(app("10Gi"));
  const env = { TF_VAR_devspace_token: await tenant.token() };
  const run = (...args: string[]) => succeed(project.cli(args, { env }));
  await run("deploy", "prod", "--auto-approve");
  project.write(app("20Gi"));
  const expecting = [];
  for (const stack of ["dev", "prod"])
    expecting.push("--expect", JSON.parse(await run("diff", stack, "--format=json")).digest);

  await tenant.setFaults("Redis", "cache", { slow: Infinity });
  const deploying = run("deploy", "dev", "prod", "--auto-approve", ...expecting);
  await eventually(() => tenant.get("Redis", "cache"));
  project.write(app("500Gi", "external: true"));
  await run("status", "prod");
  await succeed(
    tenant.run(process.execPath, ["main.js"], { cwd: project.directory, env: { CDKTF_OUTDIR: project.outdir } }),
  );
  await tenant.liftFaults("Redis", "cache");
  await deploying;

  expect((await tenant.get("Postgres", "db")).spec).toMatchObject({ size: "20Gi", external: false });
  expect(fs.readdirSync(project.outdir).sort()).toEqual([".engine", "manifest.json", "stacks"]);
});
