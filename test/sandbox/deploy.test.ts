import fs from "node:fs";
import path from "node:path";
import { TerraformOutput } from "cdktf";
import { Postgres, Redis, Secret, type TenantStack, type TenantStackProps } from "../../constructs";
import { ownerMarks } from "../../core/contract/owner";
import { findKind } from "../../core/platform/catalogue";
import { API_VERSION } from "../../core/platform/devspace";
import { Deployment, newDeployment } from "../support/deployment";
import { cli, report } from "../support/review";
import { eventually, succeed, type TenantRunOptions } from "../support/sandbox";
import { onTerminal } from "../support/terminal";

const [PASSWORD, NEW_PASSWORD] = ["first-hunter2", "second<hunter2>"];

interface Code {
  size?: string;
  databases?: string[];
}

let deployment: Deployment;
let isSharedDeclared = true;

function declare(
  { size = "10Gi", databases = ["app"] }: Code = {},
  props?: Partial<TenantStackProps>,
  at = deployment,
) {
  const define = (stack: TenantStack) => {
    const users = { app: { password: Secret.variable("password") } };
    new Postgres(stack, "db", {
      version: "v17",
      size,
      users,
      databases: Object.fromEntries(databases.map((name) => [name, {}])),
    });
    new Redis(stack, "cache", { version: "v8", replicas: 2 });
    if (isSharedDeclared) new Redis(stack, "shared", { version: "v8" });
    new TerraformOutput(stack, "greeting", { value: "hello" });
    new TerraformOutput(stack, "login", { value: "${var.password}", sensitive: true });
  };
  return at.synth(define, props);
}

const deploy = (args: string[] = [], options?: TenantRunOptions) =>
  cli(deployment, ["deploy", "test", "--auto-approve", ...args], options);
const pathOf = (kind: string, name: string) =>
  `/apis/${API_VERSION}/namespaces/${deployment.tenant.name}/${findKind(kind)!.plural}/${name}`;
const inDashboard = (kind: string, name: string, spec: object) =>
  deployment.tenant.api.merge(pathOf(kind, name), { spec });
const sizeOfDb = async () => (await deployment.tenant.get("Postgres", "db")).spec.size;
const writes = () => deployment.tenant.audit().filter(({ verb }) => !["get", "list", "watch"].includes(verb)).length;

/** The result of a command that must exit with 1 and write to no object. */
async function refusal<T extends { code: number }>(run: () => Promise<T>) {
  const before = writes();
  const result = await run();
  expect(result).toMatchObject({ code: 1 });
  expect(writes()).toBe(before);
  return result;
}

beforeAll(async () => {
  deployment = await newDeployment();
  deployment.env = { TF_VAR_password: PASSWORD };
});

test("with no terminal and no --auto-approve, it shows the review and changes nothing", async () => {
  const { stdout, stderr } = await refusal(() => cli(declare(), ["deploy", "test"], { input: "yes\n" }));
  expect(stdout).toContain("+ Postgres/db (create)");
  expect(stderr).toContain("no terminal to ask on, so nothing was written; to deploy anyway, add --auto-approve");
});

test("a deploy plans once, applies that plan, reports each object, and leaves no plan behind", async () => {
  const [engine, log] = ["logging-terraform", "engine.log"].map((name) => path.join(deployment.tenant.directory, name));
  fs.writeFileSync(engine, `#!/bin/sh\necho "$@" >> ${log}\nexec terraform "$@"\n`, { mode: 0o700 });
  const { code, stdout, stderr } = await deploy([], { env: { TERRAFORM_BINARY_NAME: engine } });

  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.not.stringContaining("error") });
  expect(stdout).toContain('test is deployed\n  greeting = "hello"\n  login = "(secret)"\n');
  const lines = ["Postgres/db", "Redis/cache"].flatMap((key) => [`${key} is being created`, `${key} is ready`]);
  expect(stderr.split("\n")).toEqual(expect.arrayContaining(lines));
  expect(stderr).toMatch(/^warning: \[test\/db\] users.app: .+\nRunning \S+ init\nPlanning test\n/);
  expect(stdout + stderr).not.toMatch(/hunter2|devspace_|kubectl_manifest|Executing/);
  expect((await deployment.tenant.get("Postgres", "db")).spec.users.app.password).toBe(PASSWORD);

  const calls = fs.readFileSync(log, "utf8").trim().split("\n");
  expect(calls.map((call) => call.split(" ")[0]).filter((command) => command !== "state")).toEqual([
    "init",
    "plan",
    "show",
    "apply",
  ]);
  const file = /-out=(\S+)/.exec(calls.join("\n"))![1];
  expect(calls.find((call) => call.startsWith("apply"))!.endsWith(` ${file}`)).toBe(true);
  expect(fs.existsSync(file)).toBe(false);
});

describe("--expect", () => {
  let digest: string;

  test("takes the digest of a reviewer with the role view, on another path and with the other engine", async () => {
    const elsewhere = new Deployment(deployment.tenant, "tofu", "test", "elsewhere");
    elsewhere.env = deployment.env;
    digest = (await report(declare({ size: "20Gi" }, {}, elsewhere), [], { user: "view" })).digest!;
    expect(digest).toMatch(/^[0-9a-f]{32}$/);
  });

  test("refuses other code", async () => {
    declare({ size: "30Gi" });
    const { stdout, stderr } = await refusal(() => deploy(["--expect", digest]));
    expect(stdout).toContain('~ spec.size: "10Gi" → "30Gi"');
    expect(stderr).toMatch(new RegExp(`is not the one that was reviewed.* its digest is [0-9a-f]{32}, not ${digest}`));
  });

  test("refuses the reviewed code after an edit of that object in the dashboard", async () => {
    declare({ size: "20Gi" });
    await inDashboard("Postgres", "db", { size: "15Gi" });
    const { stdout } = await refusal(() => deploy(["--expect", digest, "--format=json"]));
    expect(JSON.parse(stdout).stacks).toMatchObject([
      { stack: "test", outcome: "skipped", review: { drift: [{ object: "Postgres/db", event: "edited" }] } },
    ]);
    await inDashboard("Postgres", "db", { size: "10Gi" });
  });

  test("lets the reviewed change through, whatever was edited that the deploy leaves alone", async () => {
    await inDashboard("Redis", "cache", { size: "3Gi" });
    const { stacks } = JSON.parse(await succeed(deploy(["--expect", digest, "--format=json"])));
    expect(stacks).toMatchObject([{ outcome: "deployed", review: { digest }, outputs: { greeting: "hello" } }]);
    expect(await sizeOfDb()).toBe("20Gi");
  });
});

test("protection refuses with the review, for a deploy and for a destroy", async () => {
  const dropped = await refusal(() =>
    cli(declare({ size: "20Gi", databases: [] }), ["deploy", "test", "--auto-approve"]),
  );
  expect(dropped.stdout).toContain('allowDestroy: ["Postgres/db/databases/app"]');
  expect(dropped.stderr).toContain("the deploy of test is refused");

  const destroyed = await refusal(() => cli(declare({ size: "20Gi" }), ["destroy", "test", "--auto-approve"]));
  expect(destroyed.stdout).toMatch(/destroys +Postgres\/db: would be deleted with/);
  expect(destroyed.stdout).not.toContain("allowDestroy");
  expect(destroyed.stdout).toContain("give it protect: false");
});

test("an update that the API refuses names the object and the reason, and no password", async () => {
  await deployment.tenant.setFaults("Postgres", "db", { refuse: `the password ${NEW_PASSWORD} is too weak` });
  deployment.env = { TF_VAR_password: NEW_PASSWORD };
  const { code, stdout, stderr } = await deploy();
  await deployment.tenant.liftFaults("Postgres", "db");
  expect(code).toBe(1);
  expect(stderr).toMatch(/^Postgres\/db: .*the password \(secret\) is too weak$/m);
  expect(stdout + stderr).not.toMatch(/hunter2|last-applied|revision-/);
});

test("the digest of diff holds for a refused update, an edit, a deletion and a takeover outside Terraform", async () => {
  const annotations = ownerMarks({ project: "other", stack: "prod", state: "other-state/prod.tfstate" });
  await deployment.tenant.api.merge(pathOf("Redis", "shared"), { metadata: { annotations } });
  isSharedDeclared = false;
  declare({ size: "20Gi" });
  await inDashboard("Postgres", "db", { size: "15Gi" });
  await deployment.tenant.api.remove(pathOf("Redis", "cache"));
  await eventually(async () => !(await deployment.tenant.get("Redis", "cache")));
  const reviewed = await report(deployment);
  expect(reviewed.drift.map(({ event }) => event)).toEqual(["edited", "deleted"]);
  const { stacks } = JSON.parse(await succeed(deploy(["--expect", reviewed.digest!, "--format=json"])));
  expect(reviewed.changes).toMatchObject([{ object: "Postgres/db" }, { object: "Redis/shared", action: "forget" }]);
  expect(stacks[0].review).toMatchObject({ changes: reviewed.changes, drift: reviewed.drift });
  expect(await sizeOfDb()).toBe("20Gi");
  expect(await deployment.tenant.get("Redis", "cache")).toBeDefined();
  expect(await deployment.tenant.get("Redis", "shared")).toBeDefined();
});

describe("on a terminal", () => {
  const QUESTION = "Deploy test? Type yes to go on:";

  test("a yes is void if the object was edited while the question waited", async () => {
    const terminal = onTerminal(declare({ size: "40Gi" }), ["deploy", "test"]);
    await terminal.shows(QUESTION);
    await inDashboard("Postgres", "db", { size: "50Gi" });
    terminal.type("yes\n");
    const { screen } = await refusal(() => terminal.ended);
    expect(screen).toContain("was changed while waiting for your answer");
    await inDashboard("Postgres", "db", { size: "20Gi" });
  });

  test("a deploy holds the lock while it waits, and Ctrl-C saves the state and releases it", async () => {
    await deployment.tenant.setFaults("Postgres", "db", { slow: Infinity });
    const terminal = onTerminal(deployment, ["deploy", "test"]);
    await terminal.shows(QUESTION);
    terminal.type("yes\n");
    await terminal.shows("Postgres/db is not ready");
    const second = await deploy();
    expect(second.code).toBe(1);
    expect(second.stderr).toMatch(/Another deploy holds the lock.* run `cdktf-devspace unlock test`/);
    expect(second.stderr).not.toContain("-lock=false");

    terminal.type("\u0003");
    expect(await terminal.ended).toEqual({
      code: 130,
      screen: expect.stringContaining("the state is saved and unlocked"),
    });
  });

  test("the next deploy waits again, and a failed wait ends with the platform's message", async () => {
    await deployment.tenant.setFaults("Postgres", "db", { fail: `Helm cannot use ${NEW_PASSWORD}` });
    await deployment.tenant.ready("Postgres", "db", "False");
    declare({ size: "40Gi" }, { readyTimeout: "1s" });
    const { code, stdout, stderr } = await deploy();
    expect(code).toBe(1);
    expect(stdout).toMatch(/^test \S+ 1 not ready$/m);
    expect(stderr).toMatch(/failed:\n1 object not ready after 1s:\n +Postgres\/db: .*Helm cannot use \(secret\)/);
    expect(stderr).not.toMatch(/hunter2|local-exec/);
  });

  test("destroy deletes nothing on any answer but yes, and everything on yes", async () => {
    declare({ size: "40Gi" }, { protect: false });
    const hesitant = onTerminal(deployment, ["destroy", "test"]);
    await hesitant.shows("Destroy test? Type yes to go on:");
    hesitant.type("y\n");
    expect((await refusal(() => hesitant.ended)).screen).toContain("the answer was not yes");

    const sure = onTerminal(deployment, ["destroy", "test"]);
    await sure.shows("Destroy test?");
    sure.type("yes\n");
    expect(await sure.ended).toEqual({
      code: 0,
      screen: expect.stringMatching(/Postgres\/db is gone[^]*test is destroyed/),
    });
    expect(await deployment.tenant.get("Postgres", "db")).toBeUndefined();
  });
});
