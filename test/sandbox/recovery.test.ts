import fs from "node:fs";
import path from "node:path";
import { CopyObjectCommand } from "@aws-sdk/client-s3";
import { Postgres, Secret, type TenantStack } from "../../constructs";
import { Deployment, newDeployment } from "../support/deployment";
import { cli, report } from "../support/review";
import { eventually, succeed } from "../support/sandbox";

const database =
  (size: string, replicas = 2) =>
  (stack: TenantStack) => {
    // Or the backend would try for half a minute.
    stack.addOverride("terraform.backend.s3.max_retries", 1);
    new Postgres(stack, "db", { size, replicas, users: { app: { password: Secret.variable("pw") } } });
  };

async function deployed(prepare?: (deployment: Awaited<ReturnType<typeof newDeployment>>) => Promise<unknown>) {
  const deployment = await newDeployment();
  await prepare?.(deployment);
  // The provider would otherwise try a refused write again after 3 seconds.
  deployment.env = { TF_VAR_pw: "first-password", KUBECTL_PROVIDER_APPLY_RETRY_COUNT: "0" };
  await deployment.synth(database("10Gi")).deploy();
  const { uid } = (await deployment.tenant.get("Postgres", "db")).metadata;
  async function expectConverged(spec: object) {
    expect(await deployment.tenant.get("Postgres", "db")).toMatchObject({ metadata: { uid }, spec });
    expect((await deployment.plan()).code).toBe(0);
  }
  return { deployment, tenant: deployment.tenant, expectConverged };
}

async function unlock(deployment: Deployment) {
  return JSON.parse(await succeed(cli(deployment, ["unlock", "test", "--auto-approve", "--format=json"])));
}

test("an update that the API refused is sent again, also when only a secret changed", async () => {
  const { deployment, tenant, expectConverged } = await deployed();
  await tenant.setFaults("Postgres", "db", { refuse: "not now" });
  expect(await deployment.synth(database("20Gi")).apply()).toMatchObject({
    code: 1,
    text: expect.stringContaining("not now"),
  });
  await tenant.liftFaults("Postgres", "db");
  await deployment.deploy();
  await expectConverged({ size: "20Gi" });

  deployment.env.TF_VAR_pw = "second-password";
  await tenant.setFaults("Postgres", "db", { refuse: "not now" });
  expect([(await deployment.apply()).code, (await deployment.apply()).code]).toEqual([1, 1]);
  await tenant.liftFaults("Postgres", "db");
  const output = await deployment.deploy();
  await expectConverged({ users: { app: { password: "second-password" } } });

  // The revision is a hash of the password, so it is as secret.
  const revision = Object.keys((await tenant.get("Postgres", "db")).metadata.annotations).find((key) =>
    key.includes("revision-"),
  );
  expect(output).not.toContain(revision!.slice(-16));
});

test("after a killed deploy, unlocking and deploying converges, also on the earlier code", async () => {
  const { deployment, tenant, expectConverged } = await deployed();
  await tenant.setFaults("Postgres", "db", { slow: Infinity });
  const running = await deployment.synth(database("10Gi", 3)).start(["apply", "-auto-approve"], { detached: true });
  await eventually(() => deployment.progress.includes("is not ready"));
  process.kill(-running.child.pid!, "SIGKILL");
  await running.result;
  await tenant.liftFaults("Postgres", "db");

  const LOCKED = /the state of test has been locked by \S+@\S+ since \d{4}-\d\d-\d\dT[\d:]{8}Z, for /;
  deployment.synth(database("10Gi"));
  const [{ warnings }, status] = await Promise.all([report(deployment), cli(deployment, ["status", "test"])]);
  expect([warnings[0], status.stderr]).toEqual([expect.stringMatching(LOCKED), expect.stringMatching(LOCKED)]);
  expect(warnings[0]).toContain("run `cdktf-devspace unlock test`");
  const unasked = await cli(deployment, ["unlock", "test"]);
  expect(unasked).toMatchObject({ code: 1, stderr: expect.stringContaining("add --auto-approve") });

  const { lock } = await unlock(deployment);
  expect(warnings[0]).toContain(`by ${lock.by} since ${lock.since}`);
  await deployment.deploy();
  await expectConverged({ replicas: 2 });
});

test("a tainted object is not replaced, and unlock recovers it", async () => {
  const { deployment, expectConverged } = await deployed();
  await succeed(deployment.run(["taint", "kubectl_manifest.postgres_db"]));
  expect(await deployment.apply()).toMatchObject({
    code: 1,
    text: expect.stringContaining("cdktf-devspace unlock test"),
  });
  expect(await unlock(deployment)).toEqual({
    stack: "test",
    lock: null,
    unsavedState: null,
    untainted: ["Postgres/db"],
  });
  await expectConverged({ size: "10Gi" });
});

test("an API outage fails the plan with the state intact, and the next deploy goes through", async () => {
  let proxy: any;
  const { deployment, expectConverged } = await deployed(async ({ tenant }) => (proxy = await tenant.proxyApi()));
  proxy.down();
  expect(await deployment.synth(database("20Gi")).apply()).toMatchObject({
    code: 1,
    text: expect.stringContaining("the API cannot be reached"),
  });
  proxy.up();
  expect(await deployment.deploy()).toContain("kubectl_manifest.postgres_db will be updated in-place");
  await expectConverged({ size: "20Gi" });
  proxy.close();
});

test("after an S3 outage during a deploy, unlocking and deploying converges", async () => {
  let proxy: any;
  const { deployment, tenant, expectConverged } = await deployed(
    async ({ tenant }) => (proxy = await tenant.proxyState()),
  );
  const grown = (stack: TenantStack) => [database("20Gi")(stack), new Postgres(stack, "added")];
  proxy.downAt(/^PUT \S+\.tfstate[ ?]/);
  const failed = await cli(deployment.synth(grown), ["deploy", "test", "--auto-approve"]);
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining("run `cdktf-devspace unlock test`") });
  expect(failed.stderr).not.toContain("state push");
  const { uid } = (await tenant.get("Postgres", "added")).metadata;

  proxy.up();
  const file = path.join(deployment.directory, "errored.tfstate");
  const unsaved = fs.readFileSync(file);
  const early = await cli(deployment, ["deploy", "test", "--auto-approve"]);
  expect(early).toMatchObject({ code: 1, stderr: expect.stringContaining(`left it in ${file}; run`) });
  expect(await unlock(deployment)).toMatchObject({ lock: { id: expect.any(String) }, unsavedState: "saved" });
  expect(await succeed(deployment.run(["state", "list"]))).toContain("kubectl_manifest.postgres_added");
  await expectConverged({ size: "20Gi" });
  expect((await tenant.get("Postgres", "added")).metadata.uid).toBe(uid);

  // A file from before the last deploy must not replace that deploy's state.
  fs.writeFileSync(file, unsaved);
  fs.utimesSync(file, new Date(0), new Date(0));
  expect(await unlock(deployment)).toMatchObject({ lock: null, unsavedState: "discarded" });
  expect(fs.existsSync(file)).toBe(false);
  proxy.close();
});

test("a stack is renamed and its state is moved as the manual says, also after a diff of the wrong code", async () => {
  const { deployment, tenant } = await deployed();
  const { uid } = (await tenant.get("Postgres", "db")).metadata;
  const renamed = new Deployment(tenant, "terraform", "live");
  renamed.env = deployment.env;
  const deploy = (key: string) =>
    succeed(
      cli(renamed.synth(database("10Gi"), { state: { bucket: "acme-state", key } }), [
        "deploy",
        "live",
        "--auto-approve",
      ]),
    );
  const key = `${tenant.name}/test.tfstate`;
  const { risks } = await report(renamed.synth(database("10Gi")));
  expect(risks[0].remedies![0]).toContain(`set state.key to "${key}"`);
  await deploy(key);

  const copy = { CopySource: `${tenant.bucket}/acme-state/${key}`, Key: "acme-state/moved/live.tfstate" };
  await tenant.s3().send(new CopyObjectCommand({ Bucket: tenant.bucket, ...copy }));
  await deploy("moved/live.tfstate");
  expect((await tenant.get("Postgres", "db")).metadata).toMatchObject({
    uid,
    annotations: { "cdktf-devspace/stack": "live", "cdktf-devspace/state": "acme-state/moved/live.tfstate" },
  });
});
