import { examineCloud } from "../../cli/doctor/cloud";
import type { Finding } from "../../cli/doctor/finding";
import { statusOf } from "../../cli/status/run";
import { Kubernetes, Manifests, NATS, Postgres, Redis, Secret, TenantStack, WorkloadStack } from "../../constructs";
import { revisionAnnotation } from "../../core/contract/annotations";
import { type Deployment, newDeployment } from "../support/deployment";
import { inEnvironment, stackOf } from "../support/in-process";
import { cli } from "../support/review";
import { succeed } from "../support/sandbox";
import { configMap, deployment as webDeployment } from "../support/workloads";

let deployment: Deployment;

function synth({ size = "10Gi", more = false } = {}) {
  deployment.synthApp((app) => {
    const stack = new TenantStack(app, "test", { tenant: deployment.tenant.name, state: { bucket: "acme-state" } });
    const waitForReady = false;
    new Postgres(stack, "app-db", { size, waitForReady, users: { app: { password: Secret.variable("pg_password") } } });
    new Redis(stack, "cache", { size, waitForReady });
    new Redis(stack, "broken", { waitForReady });
    if (!more) return;
    new NATS(stack, "bus");
    const apps = new WorkloadStack(app, "apps", { cluster: new Kubernetes(stack, "main") });
    new Manifests(apps, "web", { objects: [webDeployment("web"), configMap("settings"), configMap("new")] });
  });
}

async function statuses(stack = "test", env = {}) {
  const found = await inEnvironment({ ...deployment.tenant.env, ...env }, () => statusOf(stackOf(deployment, stack)));
  return Object.fromEntries(
    found.map(({ name, ready, revision, message }) => [name, `${ready} ${revision} ${message}`]),
  );
}

beforeAll(async () => {
  deployment = await newDeployment();
  const { tenant } = deployment;
  await tenant.setFaults("Redis", "broken", { fail: "no such storage class" });
  synth();
  await deployment.deploy({ env: { TF_VAR_pg_password: "one" } });
  await Promise.all([
    tenant.ready("Postgres", "app-db"),
    tenant.ready("Redis", "cache"),
    tenant.ready("Redis", "broken", "False"),
  ]);
});

test("the view role gets a table of readiness, endpoints and the platform's messages", async () => {
  const { tenant } = deployment;
  const labels = { "apps.cozystack.io/application.kind": "Redis", "apps.cozystack.io/application.name": "cache" };
  const metadata = { name: "redis-cache-external-lb", namespace: tenant.name, labels };
  await tenant.api.apply({
    apiVersion: "v1",
    kind: "Service",
    metadata,
    spec: { type: "LoadBalancer", ports: [{ port: 6379 }] },
  });
  await tenant.api.merge(`/api/v1/namespaces/${tenant.name}/services/${metadata.name}/status`, {
    status: { loadBalancer: { ingress: [{ ip: "192.0.2.7" }] } },
  });

  const table = await succeed(cli(deployment, ["status", "test"], { user: "view" }));
  const domain = `${tenant.name}.svc.cozy.local`;
  expect(
    table
      .trim()
      .split("\n")
      .map((line) => line.split(/ {2,}/)),
  ).toEqual([
    ["OBJECT", "READY", "ENDPOINT", "MESSAGE"],
    ["Postgres/app-db", "yes", `postgres-app-db-rw.${domain}:5432`, expect.stringContaining("succeeded")],
    ["Redis/cache", "yes", `rfrm-redis-cache.${domain}:6379,192.0.2.7:6379`, expect.stringContaining("succeeded")],
    ["Redis/broken", "no", `rfrm-redis-broken.${domain}:6379`, expect.stringContaining("no such storage class")],
  ]);
});

test("--exit-code gives 2 until every object is ready", async () => {
  const exitCode = async () => (await cli(deployment, ["status", "test", "--exit-code"])).code;
  expect(await exitCode()).toBe(2);
  deployment.synth((stack) => new Redis(stack, "cache", { size: "10Gi" }));
  expect(await exitCode()).toBe(0);
  synth();
});

test("an object is not ready for a revision that it has not got", async () => {
  expect((await statuses("test", { TF_VAR_pg_password: "one" }))["app-db"]).toMatch(/^true unknown/);
  expect((await statuses("test", { TF_VAR_pg_password: "two" }))["app-db"]).toMatch(
    /^false other differs from the code/,
  );

  await succeed(deployment.tenant.apply("NATS", "bus", {}));
  synth({ size: "20Gi", more: true });
  expect(await statuses()).toEqual({
    "app-db": expect.stringMatching(/^false other differs from the code .+ the live object is ready$/),
    cache: expect.stringMatching(/^false other differs from the code/),
    broken: expect.stringMatching(/^false current .*no such storage class/),
    bus: expect.stringMatching(/^false other has not been deployed from this code/),
    main: "false none does not exist; run `cdktf-devspace deploy test`",
  });
});

test("a workload stack's objects are read in its cluster, which doctor reaches too", async () => {
  const { tenant } = deployment;
  synth({ more: true });
  await tenant.setFaults("Kubernetes", "main", { holdRollout: "web" });
  await succeed(tenant.apply("Kubernetes", "main", {}));
  const stack = stackOf(deployment, "apps");
  const items = [webDeployment("web"), configMap("settings")].map((object) => {
    const { revision } = stack.description.objects.find(({ name }) => name === object.metadata.name)!;
    return { ...object, metadata: { ...object.metadata, annotations: { [revisionAnnotation(revision!)]: "" } } };
  });
  const input = JSON.stringify({ apiVersion: "v1", kind: "List", items });
  const kubeconfig = await tenant.clusterKubeconfig("main");
  await succeed(
    tenant.run("kubectl", ["--kubeconfig", kubeconfig, "create", "--validate=false", "--filename=-"], { input }),
  );

  expect(await statuses("apps")).toEqual({
    web: expect.stringMatching(/^false current \S/),
    settings: "true current ",
    new: expect.stringMatching(/^false none/),
  });
  const findings: Finding[] = [];
  await inEnvironment(tenant.env, () => examineCloud(stack, (finding) => findings.push(finding)));
  expect(findings.at(-1)).toMatchObject({
    check: "cluster",
    status: "ok",
    message: expect.stringMatching(/^Kubernetes v1/),
  });
});
