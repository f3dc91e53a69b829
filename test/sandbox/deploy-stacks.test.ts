import { Manifest } from "../../.gen/providers/kubectl/manifest";
import { Manifests, Secret } from "../../constructs";
import { Deployment } from "../support/deployment";
import { cli, report } from "../support/review";
import { newTenant, succeed } from "../support/sandbox";
import { configMap, manifest, newWorkloads } from "../support/workloads";

// The stack `test` has a cluster, and `apps` has objects in it. The engine is OpenTofu.

let apps: Deployment;
let digests: { test: string; apps: string };

const declare = ({ rawMode = "on", protect = false } = {}) =>
  apps.synthApp((app) => {
    const stack = newWorkloads({ readyTimeout: "60s", protect: false }, { tenant: apps.tenant.name, protect }, app);
    const login = manifest("v1", "Secret", "login", { stringData: { password: Secret.variable("password") } });
    new Manifests(stack, "bundle", { namespace: "default", objects: [configMap("settings", { mode: "on" }), login] });
    // A plain resource, which is none of the stack's objects.
    const raw = new Manifest(stack, "raw", { yamlBody: JSON.stringify(configMap("raw", { mode: rawMode })) });
    raw.overrideLogicalId("raw");
  });
const run = (...args: string[]) => cli(apps, [...args, "--auto-approve", "--format=json"]);
const expecting = () => ["--expect", digests.apps, "--expect", digests.test];
const outcomesOf = (stdout: string) =>
  JSON.parse(stdout).stacks.map(({ stack, outcome }: any) => `${stack} ${outcome}`);

async function inCluster(...args: string[]) {
  const kubeconfig = await apps.tenant.clusterKubeconfig("main");
  return succeed(apps.tenant.run("kubectl", ["--kubeconfig", kubeconfig, "--namespace=default", ...args]));
}

beforeAll(async () => {
  const tenant = await newTenant();
  apps = new Deployment(tenant, "tofu", "apps");
  // The provider keeps its discovery cache in HOME.
  apps.env = {
    TF_VAR_devspace_token: await tenant.token(),
    HOME: tenant.directory,
    TF_VAR_password: "hunter2-hunter2",
  };
  const { digest } = await report(declare());
  digests = { apps: digest!, test: JSON.parse(await succeed(cli(apps, ["diff", "test", "--format=json"]))).digest };
});

test("no stack is written if a later one is not as reviewed", async () => {
  declare({ rawMode: "off" });
  const { code, stdout, stderr } = await run("deploy", "apps", "test", ...expecting());
  expect(code).toBe(1);
  expect(stderr).toContain("the change to apps is not the one that was reviewed");
  expect(outcomesOf(stdout)).toEqual(["test skipped", "apps skipped"]);
  expect(await apps.tenant.get("Kubernetes", "main")).toBeUndefined();
});

test("a cluster is deployed before its workloads, by digests from before it existed", async () => {
  declare();
  expect(outcomesOf(await succeed(run("deploy", "apps", "test", ...expecting())))).toEqual([
    "test deployed",
    "apps deployed",
  ]);
  expect(await inCluster("get", "configmap/settings", "--output=jsonpath={.data.mode}")).toBe("on");
});

test("diff sees that a plain resource was deleted outside Terraform, so its digest is the deploy's", async () => {
  await inCluster("delete", "configmap/raw");
  const { resources, digest } = await report(apps);
  expect(resources).toEqual([{ address: "kubectl_manifest.raw", action: "create" }]);
  await succeed(run("deploy", "apps", "--expect", digest!));
  expect(await inCluster("get", "configmap/raw", "--output=jsonpath={.data.mode}")).toBe("on");
});

test("a deploy with nothing to do applies nothing", async () => {
  expect(outcomesOf(await succeed(run("deploy", "apps")))).toEqual(["apps unchanged"]);
});

test("a cluster is not destroyed from under its workloads, nor the workloads if the cluster is protected", async () => {
  const alone = await run("destroy", "test");
  expect(alone.code).toBe(1);
  expect(alone.stderr).toContain("apps depends on test and is still deployed; run `destroy apps test`");

  declare({ protect: true });
  const both = await run("destroy", "test", "apps");
  expect(both.stderr).toContain("the destroy of test is refused");
  expect(outcomesOf(both.stdout)).toEqual(["apps skipped", "test skipped"]);
});

test("workloads are destroyed before their cluster", async () => {
  declare();
  expect(outcomesOf(await succeed(run("destroy", "test", "apps")))).toEqual(["apps destroyed", "test destroyed"]);
  expect(await apps.tenant.get("Kubernetes", "main")).toBeUndefined();
});
