// `diff` and `deploy` skip work that Terraform would do. They must still come to the same result.
import fs from "node:fs";
import path from "node:path";
import { Kafka, Postgres, Redis, type TenantStack } from "../../constructs";
import { type Deployment, newDeployment } from "../support/deployment";
import { cli, report } from "../support/review";
import { succeed } from "../support/sandbox";

const code =
  (size: string, ...caches: string[]) =>
  (stack: TenantStack) => {
    new Postgres(stack, "db", { version: "v17", size });
    new Kafka(stack, "events", { kafka: { replicas: 3 } });
    for (const name of caches) new Redis(stack, name, { version: "v8" });
  };

let deployment: Deployment;
const deploy = (...flags: string[]) => succeed(cli(deployment, ["deploy", "test", "--auto-approve", ...flags]));

/** The review, and whether Terraform made a plan for it. */
async function review(env = {}) {
  const log = path.join(deployment.tenant.directory, "terraform.log");
  fs.rmSync(log, { force: true });
  const found = await report(deployment, [], { env: { ...env, TF_LOG_CORE: "info", TF_LOG_PATH: log } });
  return { found, hasPlanned: fs.readFileSync(log, "utf8").includes('CLI command args: []string{"plan"') };
}

beforeAll(async () => {
  deployment = await newDeployment();
  await deployment.synth(code("10Gi", "cache")).deploy();
});

/** The requests for the tenant's objects that `work` causes. */
async function requestsOf(work: () => Promise<unknown>) {
  const earlier = deployment.tenant.audit().length;
  await work();
  const requests = deployment.tenant.audit().slice(earlier);
  return requests.filter(({ objectRef }) => objectRef?.apiGroup === "apps.cozystack.io");
}

test("deploy reads only the object that it changes by name", async () => {
  deployment.synth(code("20Gi", "cache"));
  const requests = await requestsOf(deploy);
  expect(new Set(requests.flatMap(({ objectRef }) => objectRef.name ?? []))).toEqual(new Set(["db"]));
});

test("the check of a plan lists each kind once", async () => {
  const requests = await requestsOf(() => succeed(deployment.run(["plan", "-refresh=false"])));
  const listed = requests.flatMap(({ verb, objectRef }) => (verb === "list" ? objectRef.resource : []));
  expect(listed).toEqual(expect.arrayContaining(["kafkas", "postgreses", "redises"]));
  expect(listed).toEqual([...new Set(listed)]);
});

test("an edit, an addition, drift and a delete by hand are reviewed as Terraform's plan would be, and deployed", async () => {
  const { tenant } = deployment;
  await succeed(
    tenant.kubectl(["patch", "kafka", "events", "--type=merge", '--patch={"spec":{"kafka":{"replicas":5}}}']),
  );
  await succeed(tenant.kubectl(["delete", "redis", "cache"]));
  await tenant.gone("Redis", "cache");
  deployment.synth(code("30Gi", "cache", "added"));

  const [quick, planned] = [await review(), await review({ TF_CLI_ARGS_plan: "-no-color" })];
  expect([quick.hasPlanned, planned.hasPlanned]).toEqual([false, true]);
  expect(quick.found).toEqual(planned.found);
  expect(quick.found.drift.map(({ object, event }) => `${object} ${event}`)).toEqual([
    "Kafka/events edited",
    "Redis/cache deleted",
  ]);

  await deploy("--expect", quick.found.digest!);
  expect((await tenant.get("Kafka", "events")).spec.kafka.replicas).toBe(3);
  expect(await tenant.get("Redis", "cache")).toBeDefined();
  expect((await deployment.plan()).code).toBe(0);
});

test("a removal is left to Terraform", async () => {
  deployment.synth(code("30Gi", "cache"));
  expect(await review()).toMatchObject({ hasPlanned: true, found: { refused: true } });
});
