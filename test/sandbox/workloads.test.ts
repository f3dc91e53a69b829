import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { parse } from "yaml";
import { HelmChart, Manifests, Secret, type WorkloadStack } from "../../constructs";
import { ownerOf } from "../../core/contract/owner";
import { expectInOrder } from "../support/cluster";
import { Deployment } from "../support/deployment";
import { cli } from "../support/review";
import { eventually, newTenant, succeed, type Tenant } from "../support/sandbox";
import { scratchFile } from "../support/synth";
import { TeamDeployment } from "../support/teams";
import {
  claim,
  configMap,
  deployment,
  manifest,
  namespace,
  newWorkloads,
  SHOP_CHART,
  widget,
  widgetCrd,
  type WorkloadProps,
} from "../support/workloads";

// The tests share one cluster and one state, and each goes on from the one before.
let tenant: Tenant;
let apps: Deployment;

beforeAll(async () => {
  tenant = await newTenant();
  process.env.PATH = tenant.env.PATH;
  apps = new Deployment(tenant, "terraform", "apps");
  apps.env = {
    TF_VAR_devspace_token: await tenant.token(),
    // The provider keeps its discovery cache there.
    HOME: tenant.directory,
    // The provider would take these for the cluster's.
    KUBE_HOST: "https://127.0.0.1:1",
    KUBE_TOKEN: "not-a-token",
  };
});

function declare(define: (stack: WorkloadStack) => unknown, props: WorkloadProps = {}) {
  return apps.synthApp((app) => define(newWorkloads({ readyTimeout: "60s", ...props }, { tenant: tenant.name }, app)));
}

function declareObjects(objects: Record<string, unknown>[], props?: WorkloadProps, forceConflicts?: boolean) {
  return declare((stack) => new Manifests(stack, "bundle", { namespace: "ops", objects, forceConflicts }), props);
}

async function kubectl(args: string[], input?: object) {
  const flags = ["--kubeconfig", await tenant.clusterKubeconfig("main"), "--namespace=ops"];
  return succeed(tenant.run("kubectl", [...flags, ...args], { input: JSON.stringify(input) }));
}

async function live(kind: string, name: string) {
  const json = await kubectl(["get", kind, name, "--ignore-not-found", "--output=json"]);
  return json === "" ? undefined : JSON.parse(json);
}

const decoded = (base64: string) => Buffer.from(base64, "base64").toString();

describe("an operator's bundle", () => {
  const description = "x".repeat(270_000);
  const bundle = (served: string[], used: string) => [
    widget("gear", used),
    deployment("operator"),
    widgetCrd(served, { description }),
    namespace("ops"),
  ];
  let uid: string;

  test("a plan for a cluster that does not exist says so, without waiting", async () => {
    const { code, text } = await declareObjects(bundle(["v1beta1"], "v1beta1"), { readyTimeout: "2h" }).plan();
    expect(text).toContain(`the cluster main does not exist yet in ${tenant.name}`);
    expect(code).toBe(1);
  });

  test("deploys in one run, in order, once the kubeconfig is there", async () => {
    await tenant.setFaults("Kubernetes", "main", { slowSecrets: 3 });
    await succeed(tenant.apply("Kubernetes", "main", {}));
    expectInOrder(
      await declareObjects(bundle(["v1beta1"], "v1beta1")).deploy(),
      /devspace_ready_definitions\S*: Read complete/,
      /deployment_ops_operator_v1: Creating/,
      /devspace_ready_workloads\S*: Read complete/,
      /widget_ops_gear\w+: Creating/,
    );
    expectInOrder(apps.progress, "widgets.example.com is ready", "Deployment/ops/operator is ready");
    uid = (await live("widget", "gear")).metadata.uid;
    expect((await apps.run(["plan", "-detailed-exitcode", "-out=plan"])).code).toBe(0);
  });

  test("neither the admin's key nor the token is in the state, the plan or the configuration", async () => {
    const { user } = parse(fs.readFileSync(await tenant.clusterKubeconfig("main"), "utf8")).users[0];
    const stored = [await succeed(apps.run(["state", "pull"])), await succeed(apps.run(["show", "-json", "plan"]))];
    for (const text of [...stored, apps.config]) {
      expect(text).toContain("deployment_ops_operator_v1");
      expect(text).not.toContain(user["client-key-data"]);
      expect(text).not.toContain("PRIVATE KEY");
    }
    expect(stored[0]).not.toContain(apps.env.TF_VAR_devspace_token);
  });

  test("what cannot be kept is refused before anything changes", async () => {
    const stray = manifest("v1", "ConfigMap", "stray", { metadata: { namespace: "nowhere" } });
    const { code, text } = await declareObjects([...bundle(["v1"], "v1"), stray]).plan();
    expect(text).toContain("its objects are stored as v1beta1, which the new CRD does not list; first deploy a CRD");
    expect(text).toContain("Namespace/nowhere: the stack has objects in this namespace, but it does not exist");
    expect(code).toBe(1);
  });

  test("the custom resource keeps its uid from v1beta1, through both versions, to v1 alone", async () => {
    // An operator's entry among the owners, in the version that will go.
    await kubectl(["label", "widgets.v1beta1.example.com", "gear", "seen=yes"]);
    await declareObjects(bundle(["v1beta1", "v1"], "v1")).deploy();
    expect((await live("widget", "gear")).metadata.uid).toBe(uid);

    await declareObjects([{ ...widget("gear"), spec: { size: 2 } }, ...bundle(["v1"], "v1").slice(1)]).deploy();
    expect(await live("widgets.v1.example.com", "gear")).toMatchObject({
      metadata: { uid, labels: { seen: "yes" } },
      spec: { size: 2 },
    });
    expect((await live("crd", "widgets.example.com")).status.storedVersions).toEqual(["v1"]);
  });

  test("namespaces and CRDs are protected, and so are claims that no manifest names", async () => {
    const guarded = await declareObjects([]).plan();
    expect(guarded.text).toContain("Namespace/ops: would be deleted with");
    expect(guarded.text).toContain("CustomResourceDefinition/widgets.example.com: would be deleted with");
    expect(guarded.code).toBe(1);

    await kubectl(["create", "--filename=-"], claim("data-0"));
    const allowDestroy = ["Namespace/ops", "CustomResourceDefinition/widgets.example.com"];
    const { code, text } = await declareObjects([], { allowDestroy }).plan();
    expect(text).toContain("PersistentVolumeClaim/ops/data-0: would be destroyed with its namespace");
    expect(code).toBe(1);
  });

  test("is removed in reverse order", async () => {
    const allowDestroy = ["CustomResourceDefinition/widgets.example.com"];
    expectInOrder(
      await declareObjects([namespace("ops"), configMap("settings", { level: "info" })], { allowDestroy }).deploy(),
      /widget_ops_gear\w+: Destruction complete/,
      /deployment_ops_operator_v1: Destroying/,
      /deployment_ops_operator_v1: Destruction complete/,
      /customresourcedefinition\w+-example-com\w+: Destroying/,
    );
    expect(await live("crd", "widgets.example.com")).toBeUndefined();
  });
});

test("a field that someone else has set is a conflict, until it is forced", async () => {
  const objects = [namespace("ops"), configMap("settings", { level: "warn" })];
  await kubectl(["patch", "configmap", "settings", "--field-manager=on-call", '--patch={"data":{"level":"debug"}}']);
  const refused = await declareObjects(objects).plan();
  expect(refused.text).toMatch(/conflict with "on-call".*\.data\.level/);
  expect((await live("configmap", "settings")).data.level).toBe("debug");

  await declareObjects(objects, {}, true).deploy();
  expect((await live("configmap", "settings")).data.level).toBe("warn");
});

test("on OpenTofu, an object of someone else's CRD survives an unusual version, and one that is no longer served", async () => {
  const other = new Deployment(tenant, "tofu", "other");
  other.env = apps.env;
  const declareGear = (version: string, props?: WorkloadProps) =>
    other.synthApp((app) => {
      const stack = newWorkloads(props, { tenant: tenant.name }, app, "other");
      const gear = {
        ...widget("gear", version),
        metadata: { name: "gear", annotations: { "helm.sh/resource-policy": "keep" } },
      };
      new Manifests(stack, "gear", { namespace: "ops", objects: [gear], waitForReady: false });
    });
  const crd = widgetCrd(["v1alpha7", "v1beta1", "v1"]);
  await kubectl(["create", "--filename=-"], crd);
  await declareGear("v1alpha7").deploy();
  const { uid } = (await live("widget", "gear")).metadata;

  const refused = await declareGear("v1beta1").apply();
  expect(refused.text).toContain('would delete it To keep it, give the stack previousVersions: ["v1alpha7"]');
  await declareGear("v1beta1", { previousVersions: ["v1alpha7"] }).deploy();

  crd.spec.versions[1].served = false;
  await kubectl(["apply", "--server-side", "--force-conflicts", "--filename=-"], crd);
  expect((await declareGear("v1beta1").plan()).text).toContain("serves example.com/v1 but not example.com/v1beta1");
  await declareGear("v1").deploy();
  expect((await live("widget", "gear")).metadata.uid).toBe(uid);
  await kubectl(["delete", "crd", "widgets.example.com"]);
});

describe("a chart", () => {
  const password = 'a: "b" #${c}';
  const token = "only-in-the-file";
  const file = scratchFile(
    "token.yaml",
    `{apiVersion: v1, kind: Secret, metadata: {name: token}, stringData: {token: ${token}}}`,
  );

  function declareChart(values: Record<string, unknown>, props?: WorkloadProps) {
    return declare((stack) => {
      const stringData = { password: stack.tenantSecret("postgres-db-credentials", "app") };
      const objects = [namespace("ops"), manifest("v1", "Secret", "db", { stringData })];
      const base = new Manifests(stack, "base", { namespace: "ops", objects, files: [file] });
      new HelmChart(stack, "shop", { chart: SHOP_CHART, namespace: "ops", values, dependsOn: [base] });
    }, props);
  }

  test("deploys beside Secrets from a file and from the tenant, none of which is printed or synthesized", async () => {
    await succeed(tenant.apply("Postgres", "db", { users: { app: {} } }));
    await tenant.ready("Postgres", "db");
    const output = await declareChart({}).deploy();

    const generated = (await tenant.secret("postgres-db-credentials"))!.app;
    expect(decoded((await live("secret", "db")).data.password)).toBe(generated);
    expect(decoded((await live("secret", "token")).data.token)).toBe(token);
    expect(decoded((await live("secret", "shop")).data.password)).toBe("from-the-chart");
    for (const secret of [generated, token, btoa("from-the-chart")]) expect(output + apps.config).not.toContain(secret);
    expect((await live("cart", "shop")).spec).toEqual({ kubeVersion: "v1.33.0" });
    expect((await live("configmap", "shop-banner")).data.text).toBe("${HOME} costs 100%{");
    expect(await kubectl(["get", "secrets,pods", "--output=name"])).toBe("secret/db\nsecret/shop\nsecret/token\n");
  });

  test("upgrades with a Secret in its values; a rollout that times out replaces nothing and is waited for again", async () => {
    const { uid } = (await live("deployment", "shop")).metadata;
    const values = { image: "shop:2", banner: false, password: Secret.variable("shop_password") };
    apps.env.TF_VAR_shop_password = password;
    await tenant.setFaults("Kubernetes", "main", { holdRollout: "shop" });
    const held = await declareChart(values, { readyTimeout: "1s" }).apply();
    expect(held.text).toContain("1 object not ready after 1s: Deployment/ops/shop:");
    for (const secret of [password, btoa(password)]) expect(held.text + apps.config).not.toContain(secret);

    const again = await declareChart(values).start(["apply", "-auto-approve"]);
    await eventually(() => apps.progress.includes("Deployment/ops/shop is not ready: "));
    await tenant.liftFaults("Kubernetes", "main");
    const output = await succeed(again.result);
    expect(apps.progress).toContain("Deployment/ops/shop is ready");
    expect(output).not.toMatch(/kubectl_manifest\S+: (Modifying|Creating|Destroying)/);
    const { metadata, spec } = await live("deployment", "shop");
    expect([metadata.uid, spec.template.spec.containers[0].image]).toEqual([uid, "shop:2"]);
    expect(spec.template.metadata.annotations["checksum/password"]).toBe(
      createHash("sha256").update(password).digest("hex"),
    );
    expect(decoded((await live("secret", "shop")).data.password)).toBe(password);
    expect(await live("configmap", "shop-banner")).toBeUndefined();
  });

  test("is removed, from a fresh runner", async () => {
    fs.rmSync(path.join(tenant.directory, ".kube"), { recursive: true, force: true });
    const allowDestroy = ["CustomResourceDefinition/carts.shop.example.com"];
    await declareObjects([namespace("ops")], { allowDestroy })
      .forgetInit()
      .deploy();
    expect(await kubectl(["get", "secrets,deployments,crds", "--output=name"])).toBe("");
  });
});

test("a chart makes its namespace, and leaves it behind", async () => {
  const fresh = new Deployment(tenant, "terraform", "apps");
  fresh.env = apps.env;
  const own = (define: (stack: WorkloadStack) => unknown) =>
    fresh.synthApp((app) =>
      define(newWorkloads({ protect: false, state: { key: "own.tfstate" } }, { tenant: tenant.name }, app)),
    );
  const chart = path.dirname(scratchFile("Chart.yaml", "{apiVersion: v2, name: own, version: 1.0.0}"));
  fs.mkdirSync(path.join(chart, "templates"));
  fs.writeFileSync(path.join(chart, "templates/a.yaml"), JSON.stringify(manifest("v1", "ConfigMap", "a", {})));

  await own((stack) => new HelmChart(stack, "own", { chart, namespace: "made" })).deploy();
  expect(await kubectl(["get", "configmap/a", "--namespace=made", "--output=name"])).toBe("configmap/a\n");
  expect((await fresh.plan()).code).toBe(0);
  const removal = await cli(
    own(() => {}),
    ["deploy", "apps", "--auto-approve"],
  );
  expect([removal.code, removal.stderr.match(/\S+ is being deleted/g)]).toEqual([
    0,
    ["ConfigMap/made/a is being deleted"],
  ]);
  expect((await live("namespace", "made")).status.phase).toBe("Active");
});

test("a tenantSecret that is gone fails a plan, but not a destroy", async () => {
  const fresh = new Deployment(tenant, "terraform", "apps");
  fresh.env = apps.env;
  const copy = (name: string) =>
    fresh.synthApp((app) => {
      const stack = newWorkloads({ protect: false, state: { key: "copy.tfstate" } }, { tenant: tenant.name }, app);
      const stringData = { password: stack.tenantSecret(name, "app") };
      new Manifests(stack, "copy", { namespace: "ops", objects: [manifest("v1", "Secret", "copy", { stringData })] });
    });
  await copy("postgres-db-credentials").deploy();

  const refused = await copy("postgres-gone-credentials").apply();
  expect(refused.text).toContain("the Secret postgres-gone-credentials does not exist yet");
  expect(refused.code).toBe(1);
  expect(decoded((await live("secret", "copy")).data.password)).toBe(
    (await tenant.secret("postgres-db-credentials"))!.app,
  );
  await succeed(fresh.run(["destroy", "-auto-approve"]));
  expect(await live("secret", "copy")).toBeUndefined();
});

test("a workload names its owner, and another project takes it only with adopt; a Job does not run again", async () => {
  const pod = { restartPolicy: "Never", containers: [{ name: "seed", image: "app:1" }] };
  const job = manifest("batch/v1", "Job", "seed", { spec: { template: { spec: pod } } });
  const team = (project: string) => {
    const deployment = new TeamDeployment(tenant, project, "apps");
    deployment.env = apps.env;
    const declare = (objects: Record<string, unknown>[], props?: WorkloadProps) =>
      deployment.synthApp((app) => {
        const state = { key: `${project}.tfstate` };
        const stack = newWorkloads({ protect: false, state, ...props }, { tenant: tenant.name }, app);
        new Manifests(stack, "bundle", { namespace: "ops", objects, waitForReady: false });
      });
    return { deployment, declare };
  };
  const [shop, billing] = [team("shop"), team("billing")];
  await kubectl(["create", "configmap", "same", "--from-literal=level=info"]);
  await kubectl(["create", "configmap", "by-hand", "--from-literal=level=info"]);
  const adopt = ["ConfigMap/ops/same"];
  await shop.declare([configMap("shared"), configMap("same", { level: "info" }), job], { adopt }).deploy();
  const { uid } = (await live("job", "seed")).metadata;

  const { text } = await billing.declare([configMap("shared"), configMap("by-hand", { level: "info" }), job]).apply();
  expect(text).toContain("ConfigMap/ops/shared: belongs to stack apps of project shop");
  expect(text).toContain("Job/ops/seed: belongs to stack apps of project shop");
  expect(text).toContain("ConfigMap/ops/by-hand: exists already and has no owner");
  await billing.declare([configMap("shared", { by: "billing" })], { adopt: ["ConfigMap/ops/shared"] }).deploy();

  shop.deployment.renameProject("store");
  const leaving = await shop.declare([job], { previousProject: "shop" }).apply();
  expect(leaving.text).toContain(
    "ConfigMap/ops/shared: would be deleted, but now belongs to stack apps of project billing",
  );
  await shop.declare([job], { previousProject: "shop", forget: ["ConfigMap/ops/shared"] }).deploy();
  expect(await live("configmap", "same")).toBeUndefined();
  expect((await live("configmap", "shared")).data).toEqual({ by: "billing" });
  const kept = await live("job", "seed");
  expect([kept.metadata.uid, ownerOf(kept)?.project]).toEqual([uid, "store"]);
});
