import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { GetObjectCommand, PutBucketVersioningCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import { Kafka, Postgres, Secret, Redis, TenantStack, type TenantStackProps } from "../../constructs";
import { Deployment, newDeployment } from "../support/deployment";
import { cli, report, risksOf } from "../support/review";
import { newTenant, succeed } from "../support/sandbox";
import { TeamDeployment } from "../support/teams";

function first(stack: TenantStack) {
  new Postgres(stack, "db", { version: "v16", waitForReady: false, users: { app: {} } });
}

function second(stack: TenantStack, more = {}) {
  const users = { app: { password: Secret.variable("password") } };
  new Postgres(stack, "db", {
    version: "v17",
    waitForReady: false,
    users,
    size: "20Gi",
    databases: { logs: {} },
    ...more,
  });
  new Kafka(stack, "events", { waitForReady: false });
}

async function history(deployment: Deployment, ...flags: string[]) {
  return JSON.parse(await succeed(cli(deployment, ["history", "test", "--format=json", ...flags])));
}

describe("a versioned bucket", () => {
  let deployment: Deployment;
  let state: { Bucket: string; Key: string };

  beforeAll(async () => {
    deployment = new TeamDeployment(await newTenant(), "shop", "test");
    const outsideCi = Object.keys(process.env).filter((name) => /^(GITHUB|GITLAB|CI)_/.test(name));
    deployment.env = { ...Object.fromEntries(outsideCi.map((name) => [name, ""])), TF_VAR_password: "correct-horse" };
    state = { Bucket: deployment.tenant.bucket, Key: `acme-state/${deployment.tenant.name}/test.tfstate` };
  });

  test("has no revisions before the first deploy", async () => {
    expect(await history(deployment.synth(first))).toEqual([]);
  });

  test("has one revision for each deploy that changed objects, with who ran it and from which commit", async () => {
    const root = path.dirname(deployment.outdir);
    const git = (...args: string[]) => execFileSync("git", args, { cwd: root, encoding: "utf8" }).trim();
    git("init", "--quiet");
    git("config", "user.email", "ada@example.com");
    git("add", "package.json");
    git("-c", "user.name=Ada", "-c", "commit.gpgsign=false", "commit", "--message=Start");
    // What the tests keep beside cdktf.out, which itself need not be ignored.
    fs.writeFileSync(path.join(root, ".git/info/exclude"), "cdktf.out-*");
    const commit = git("rev-parse", "HEAD");
    await deployment.deploy();

    const s3 = deployment.tenant.s3();
    const Body = await (await s3.send(new GetObjectCommand(state))).Body!.transformToString();
    await s3.send(new PutObjectCommand({ ...state, Body }));
    await s3.send(new PutObjectCommand({ ...state, Key: `${state.Key}-other`, Body: "not this stack's" }));
    const { digest } = await report(deployment.synth(second));
    fs.writeFileSync(path.join(root, "main.ts"), "");
    const env = { GITLAB_USER_LOGIN: "grace", CI_JOB_URL: "https://ci:hunter2@git.example.com/shop/-/jobs/7" };
    await succeed(cli(deployment, ["deploy", "test", "--auto-approve", `--expect=${digest}`], { env }));
    expect((await deployment.plan()).code).toBe(0);

    const { stdout, stderr } = await cli(deployment, ["history", "test"]);
    expect(stderr).toBe("");
    const rows = stdout.replace(/\d{4}-\d\d-\d\dT[\d:]{8}Z/g, "TIME").replaceAll(commit.slice(0, 8), "SHA");
    expect(rows.replace(/  +/g, " | ").split("\n")).toEqual([
      "REVISION | TIME | BY | COMMIT | SUMMARY",
      "1 | TIME | ada@example.com | SHA | created Postgres/db",
      "2 | TIME | grace | SHA+uncommitted | updated Postgres/db (spec.databases.logs, spec.size, spec.users.app.password and 1 more); created Kafka/events",
      " | https://…@git.example.com/shop/-/jobs/7",
      "",
    ]);
    const since = `--since=${/^2 +(\S+)/m.exec(stdout)![1]}`;
    expect(await history(deployment, since)).toMatchObject([{ revision: 2, commit, hasUncommittedChanges: true }]);
  });

  test("compares a revision with the latest, and judges a rollback", async () => {
    const since = await report(deployment, ["--revision", "1"]);
    expect(since.revisions).toEqual({ from: 1, to: 2 });
    expect(risksOf(since)).toEqual([
      "disrupts Postgres/db spec.version",
      "disrupts Postgres/db spec.users.app.password",
    ]);

    const rollback = await report(deployment, ["--revision", "2", "1"]);
    expect(risksOf(rollback)).toEqual([
      "destroys Kafka/events",
      "destroys Postgres/db spec.databases",
      "ignored Postgres/db spec.size",
      "ignored Postgres/db spec.version",
    ]);
    expect(rollback.changes[1].fields).toContainEqual({ path: "spec.users.app.password", before: "(secret)" });

    const beyond = await cli(deployment, ["diff", "test", "--revision", "3"]);
    expect(beyond).toEqual({ code: 1, stdout: "", stderr: "error: test has no revision 3; give one from 1 to 2\n" });
  });

  test("names a variable that is not set, and does not quote the whole configuration", async () => {
    const { code, stderr } = await cli(deployment, ["diff", "test"], { env: { TF_VAR_password: undefined } });
    expect([code, stderr]).toEqual([1, expect.stringContaining("as TF_VAR_password")]);
    expect(stderr).not.toContain("yaml_body");
  });

  test("counts a deploy that only writes a default out, as the end of a restore does", async () => {
    await deployment.synth((stack) => second(stack, { bootstrap: { enabled: false } })).deploy();
    expect((await history(deployment)).at(-1)).toMatchObject({
      revision: 3,
      summary: "updated Postgres/db (spec.bootstrap)",
    });
  });

  test("says so when it no longer keeps versions", async () => {
    const VersioningConfiguration = { Status: "Suspended" as const };
    await deployment.tenant
      .s3()
      .send(new PutBucketVersioningCommand({ Bucket: state.Bucket, VersioningConfiguration }));
    const { code, stderr } = await cli(deployment, ["history", "test"]);
    expect(code).toBe(0);
    expect(stderr).toContain(`the bucket ${state.Bucket} keeps no versions`);
  });
});

test("an object that only left the state was forgotten, also when its next stack has since deleted it", async () => {
  const deployment = await newDeployment();
  const props = { tenant: deployment.tenant.name, state: { bucket: "acme-state" } };
  const synth = (own: string[], next: string[], lists = {}, protect = true) =>
    deployment.synthApp((app) => {
      const stacks = [
        [new TenantStack(app, "test", { ...props, ...lists }), own],
        [new TenantStack(app, "next", { ...props, protect }), next],
      ] as const;
      for (const [stack, names] of stacks) for (const name of names) new Redis(stack, name, { waitForReady: false });
    });
  await synth(["deleted", "kept", "moved"], []).deploy();
  await synth([], ["kept", "moved"], {
    allowDestroy: ["Redis/deleted"],
    forget: ["Redis/kept", "Redis/moved"],
  }).deploy();
  const next = new Deployment(deployment.tenant, "terraform", "next");
  await next.deploy();
  synth([], ["kept"], {}, false);
  await next.deploy();
  expect(await deployment.tenant.get("Redis", "moved")).toBeUndefined();

  const changes = (await history(deployment)).slice(1).flatMap((revision: any) => revision.changes);
  expect(changes.map(({ action, object }) => `${action} ${object}`).sort()).toEqual([
    "destroy Redis/deleted",
    "forget Redis/kept",
    "forget Redis/moved",
  ]);
  expect(risksOf(await report(deployment, ["--revision", "1"]))).toEqual(["destroys Redis/deleted"]);
});

test("OpenTofu's encrypted state and plan are read through OpenTofu", async () => {
  const deployment = await newDeployment("tofu");
  deployment.env = { TF_VAR_passphrase: "a passphrase of some length", TF_VAR_password: "correct-horse" };
  const props: Partial<TenantStackProps> = {
    state: { bucket: "acme-state", encryption: { passphrase: Secret.variable("passphrase") } },
  };
  await deployment.synth(first, props).deploy();
  expect(await history(deployment)).toMatchObject([{ revision: 1, summary: "created Postgres/db" }]);

  const failure = async (env: NodeJS.ProcessEnv) => (await cli(deployment, ["history", "test"], { env })).stderr;
  expect(await failure({ TERRAFORM_BINARY_NAME: undefined })).toContain("set TERRAFORM_BINARY_NAME=tofu");
  expect(await failure({ TF_VAR_passphrase: undefined })).toContain("set TF_VAR_passphrase");
  expect(await failure({ TF_VAR_passphrase: "another passphrase altogether" })).toContain("cannot be decrypted");

  await succeed(deployment.synth(second, props).run(["plan", "-out=plan"]));
  expect(risksOf(await report(deployment, ["--plan"]))).toEqual([
    "disrupts Postgres/db spec.version",
    "disrupts Postgres/db spec.users.app.password",
  ]);
});
