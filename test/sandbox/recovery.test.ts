import fs from "node:fs";
import path from "node:path";
import { Postgres, Secret, type TenantStack } from "../../constructs";
import { newDeployment } from "../support/deployment";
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

  await deployment.synth(database("10Gi")).unlock();
  await deployment.deploy();
  await expectConverged({ replicas: 2 });
});

test("a tainted object is not replaced, and untaint recovers it", async () => {
  const { deployment, expectConverged } = await deployed();
  await succeed(deployment.run(["taint", "kubectl_manifest.postgres_db"]));
  expect(await deployment.apply()).toMatchObject({ code: 1, text: expect.stringContaining("terraform untaint") });
  await succeed(deployment.run(["untaint", "kubectl_manifest.postgres_db"]));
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
  const failed = await deployment.synth(grown).apply();
  expect(failed).toMatchObject({ code: 1, text: expect.stringContaining("errored.tfstate") });
  const { uid } = (await tenant.get("Postgres", "added")).metadata;

  proxy.up();
  await deployment.unlock();
  fs.rmSync(path.join(deployment.directory, "errored.tfstate"));
  await deployment.deploy();
  await expectConverged({ size: "20Gi" });
  expect((await tenant.get("Postgres", "added")).metadata.uid).toBe(uid);
  proxy.close();
});
