import { Postgres, Redis, type TenantStack } from "../../constructs";
import { newDeployment } from "../support/deployment";
import { eventually, succeed } from "../support/sandbox";

const BRIEFLY = { readyTimeout: "1s" };

test("a deploy fails with the platform's message for each object, replaces nothing, and waits again", async () => {
  const deployment = await newDeployment();
  const { tenant } = deployment;
  const code = (stack: TenantStack) => {
    new Postgres(stack, "db");
    new Redis(stack, "cache");
    new Redis(stack, "fine");
    new Redis(stack, "unwatched", { waitForReady: false });
  };
  await tenant.setFaults("Postgres", "db", { fail: "no storage class fast" });
  await tenant.setFaults("Redis", "cache", { slow: Infinity });
  await tenant.setFaults("Redis", "unwatched", { fail: "never looked at" });

  const failed = await deployment.synth(code, { readyTimeout: "2s" }).apply();
  expect(failed.code).toBe(1);
  expect(failed.text).toMatch(/2 objects not ready after 2s: Postgres\/db: .*no storage class fast.* Redis\/cache: \S/);
  expect(failed.text).not.toContain("never looked at");
  const { uid } = (await tenant.get("Postgres", "db")).metadata;

  const again = await deployment.synth(code).start(["apply", "-auto-approve"]);
  await eventually(() => deployment.progress.includes("Redis/cache is not ready"));
  await Promise.all([tenant.liftFaults("Postgres", "db"), tenant.liftFaults("Redis", "cache")]);
  const stdout = await succeed(again.result);
  expect(deployment.progress).toContain("Postgres/db is ready");
  expect(stdout).not.toMatch(/kubectl_manifest\S+ (Destroying|Creating|Modifying)/);
  expect((await tenant.get("Postgres", "db")).metadata.uid).toBe(uid);

  expect(await deployment.deploy()).toContain("No changes.");
});

test("an old Ready does not pass for a new spec, in that deploy or the next, but does for a new label", async () => {
  const deployment = await newDeployment();
  const { tenant } = deployment;
  const code =
    (size: string, labels = {}) =>
    (stack: TenantStack) =>
      new Postgres(stack, "db", { size, labels });
  await deployment.synth(code("10Gi")).deploy();
  const { uid } = (await tenant.get("Postgres", "db")).metadata;

  await tenant.setFaults("Postgres", "db", { stale: Infinity });
  await deployment.synth(code("10Gi", { team: "a" }), BRIEFLY).deploy();

  const withAnotherEdit = (stack: TenantStack) => [code("20Gi")(stack), new Redis(stack, "added")];
  for (const define of [code("20Gi"), withAnotherEdit]) {
    const attempt = await deployment.synth(define, BRIEFLY).apply();
    expect(attempt).toMatchObject({ code: 1, text: expect.stringContaining("has not taken up the new spec") });
  }
  expect(await tenant.ready("Postgres", "db")).toMatchObject({ status: "True" });
  // One write for the label and one for the size. A note on the object could orphan its release.
  expect(tenant.audit().filter(({ verb }) => verb === "patch")).toHaveLength(2);

  await tenant.liftFaults("Postgres", "db");
  await deployment.synth(withAnotherEdit).deploy();
  expect(await tenant.get("Postgres", "db")).toMatchObject({ metadata: { uid }, spec: { size: "20Gi" } });
  expect((await deployment.plan()).code).toBe(0);
});

test("a dependent is created only once its dependency is ready, and repairs are waited for", async () => {
  const deployment = await newDeployment();
  const { tenant } = deployment;
  const code = (stack: TenantStack) =>
    new Redis(stack, "second", { replicas: 2, dependsOn: [new Postgres(stack, "first")] });
  await tenant.setFaults("Postgres", "first", { slow: Infinity });
  const running = await deployment.synth(code).start(["apply", "-auto-approve"]);
  await eventually(() => deployment.progress.includes("Postgres/first is not ready"));
  expect(await tenant.get("Redis", "second")).toBeUndefined();
  await tenant.liftFaults("Postgres", "first");
  expect((await running.result).code).toBe(0);

  await succeed(tenant.kubectl(["patch", "redis", "second", "--type=merge", '--patch={"spec":{"replicas":5}}']));
  expect(await deployment.deploy()).toContain("Redis/second is ready");
  expect((await tenant.get("Redis", "second")).spec.replicas).toBe(2);

  await succeed(tenant.kubectl(["delete", "redis", "second"]));
  await tenant.gone("Redis", "second");
  expect(await deployment.deploy()).toContain("Redis/second is ready");
});
