import { once } from "node:events";
import net from "node:net";
import { TerraformVariable } from "cdktf";
import { Bucket, HelmChart, Kafka, Kubernetes, Manifests, Secret, TenantStack, WorkloadStack } from "../../constructs";
import { Tenant as ChildTenant, type TenantStackProps, type WorkloadPolicy } from "../../constructs";
import { ownerMarks } from "../../core/contract/owner";
import { API_VERSION } from "../../core/platform/devspace";
import type { Report } from "../../core/review/report";
import { createTenant } from "../../sandbox/cloud/tenants";
import { chartOf } from "../support/charts";
import { cli, report } from "../support/review";
import { newTenant, succeed, type Tenant } from "../support/sandbox";
import { errorsOf } from "../support/synth";
import { TeamDeployment } from "../support/teams";
import { claim, configMap, job, manifest, namespace, newWorkloads, statefulSet } from "../support/workloads";
import { widget, widgetCrd, type WorkloadProps } from "../support/workloads";

// The project `platform` owns a cluster, and `shop` deploys into it. Each test goes on from the one before.

const SHOP = /stack shop-apps of project shop \(state \S+\)/.source;

let tenant: Tenant;
let prod: TeamDeployment;
let apps: TeamDeployment;
let shop: TeamDeployment;

const postgresCrd = manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", "clusters.postgresql.cnpg.io", {
  spec: { ...widgetCrd().spec, group: "postgresql.cnpg.io", names: { kind: "Cluster", plural: "clusters" } },
});
const database = manifest("postgresql.cnpg.io/v1", "Cluster", "db", {
  spec: { instances: 3, storage: { size: "1Gi" } },
});
const base = [namespace("ops"), widgetCrd(), postgresCrd];

function declareApps(objects: Record<string, unknown>[], props: WorkloadProps = {}) {
  return apps.synthApp((app) => {
    const stack = newWorkloads({ readyTimeout: "60s", ...props }, { tenant: tenant.name }, app);
    new Manifests(stack, "all", { namespace: "ops", objects, waitForReady: false });
  });
}

function declareProd(kept: string[], props: Partial<TenantStackProps> = {}) {
  return prod.synth((stack) => {
    if (kept.includes("cluster")) new Kubernetes(stack, "main");
    if (kept.includes("child")) new ChildTenant(stack, "dev");
    if (!kept.includes("services")) return;
    new Kafka(stack, "events");
    new Bucket(stack, "files", { users: { shop: {} } });
  }, props);
}

async function kubectl(args: string[], input?: object) {
  const flags = ["--kubeconfig", await tenant.clusterKubeconfig("main"), "--namespace=ops"];
  return succeed(tenant.run("kubectl", [...flags, ...args], { input: JSON.stringify(input) }));
}

const linesOf = ({ risks }: Report, code: string) =>
  risks.filter((risk) => risk.code === code).map(({ risk, object, message }) => `${risk} ${object}: ${message}`);

const noLatest: WorkloadPolicy = {
  id: "no-latest",
  checkObject: (o) => (JSON.stringify(o.manifest).includes(":latest") ? "uses latest" : undefined),
};

beforeAll(async () => {
  tenant = await newTenant();
  process.env.PATH = tenant.env.PATH;
  [prod, apps, shop] = [
    new TeamDeployment(tenant, "platform"),
    new TeamDeployment(tenant, "platform", "apps"),
    new TeamDeployment(tenant, "shop", "shop-apps"),
  ];
  const env = { HOME: tenant.directory, TF_VAR_devspace_token: await tenant.token() };
  for (const one of [prod, apps, shop]) one.env = env;
  await declareProd(["cluster", "child", "services"]).deploy();
  await declareApps([
    ...base,
    database,
    widget("store"),
    widget("plain"),
    statefulSet("queue", { replicas: 3 }),
  ]).deploy();
});

describe("the data of workloads", () => {
  const shrunk = [...base, statefulSet("queue", { replicas: 1 })];
  const keys = [
    ...["Cluster.postgresql.cnpg.io/ops/db", "PersistentVolumeClaim/ops/data-queue-1"],
    ...["PersistentVolumeClaim/ops/data-queue-2", "Widget.example.com/ops/store"],
  ];

  test("needs keys: requested storage, an operator's claim, and the claims of a StatefulSet that shrinks", async () => {
    const uid = await kubectl(["get", "widget", "store", "--output=jsonpath={.metadata.uid}"]);
    const ownerReferences = [{ apiVersion: "example.com/v1", kind: "Widget", name: "store", uid }];
    await kubectl(["create", "--filename=-"], { ...claim("x"), metadata: { name: "store-1", ownerReferences } });

    const { code, text } = await declareApps(shrunk).apply();
    expect(text).toContain("Cluster.postgresql.cnpg.io/ops/db: would be deleted with the storage that it requests");
    expect(text).toContain("ops/store: would be deleted with PersistentVolumeClaim/ops/store-1, which it owns");
    expect(text).toContain("StatefulSet/ops/queue spec.replicas: gives up a pod, and deletes its claim data-queue-2");
    expect(text).toContain(`allowDestroy: ["${keys.join('", "')}"]`);
    expect(code).toBe(1);
  });

  test("goes with those keys, after a warning of each loss", async () => {
    const { code, text } = await declareApps(shrunk, { allowDestroy: keys }).apply();
    expect(text).toContain("ops/store: is deleted with PersistentVolumeClaim/ops/store-1, which it owns");
    expect(text).toContain("deletes its claim data-queue-1");
    expect(code).toBe(0);
    expect(await kubectl(["get", "widgets,clusters", "--output=name"])).toBe("");
  });

  test("is not lost again by the same keys, nor by leaving replicas out", async () => {
    await declareApps([...base, statefulSet("queue", { replicas: 2 })], { allowDestroy: keys }).deploy();
    const { code, text } = await declareApps([...base, statefulSet("queue")], { allowDestroy: keys }).plan();
    expect(text).toContain(
      'is spent on an earlier deletion, so this deletion needs "PersistentVolumeClaim/ops/data-queue-1#2"',
    );
    expect(code).toBe(1);
  });
});

describe("a policy of a workload stack", () => {
  const hook = (image: string) => ({
    ...job("migrate", { image }),
    metadata: { name: "migrate", annotations: { "helm.sh/hook": "pre-install,pre-upgrade" } },
  });
  const withChart = (objects: object[], values: (stack: WorkloadStack) => Record<string, unknown> = () => ({})) => {
    const stack = newWorkloads({ policies: [noLatest] });
    const chart = chartOf(objects.map((one) => JSON.stringify(one)).join("\n---\n"));
    return { stack, chart: new HelmChart(stack, "own", { chart, namespace: "ops", values: values(stack) }) };
  };

  test("sees a chart's objects, its hooks, and the text that synth leaves for the plan", () => {
    const secret = manifest("v1", "Secret", "pod", { stringData: { pod: "image: a:latest {{ randAlphaNum 9 }}" } });
    const { stack, chart } = withChart([job("seed", { image: "a:latest" }), secret, hook("a:latest")]);
    const failed = () => errorsOf(stack).map((line) => line.replace(/ policy "no-latest": uses latest .*/, ""));
    expect(failed()).toEqual([
      "[apps/own/Secret_ops_pod]",
      "[apps/own/Job_ops_seed]",
      "[apps/own] hook Job/ops/migrate,",
    ]);
    chart.exempt("no-latest", "the vendor's", ["Job/ops/migrate", "Secret/ops/pod"]);
    expect(failed()).toEqual(["[apps/own/Job_ops_seed]"]);
  });

  test("fails on an image that a token decides, and passes over a password and its checksum", () => {
    const annotations = { "checksum/password": "{{ .Values.password | sha256sum }}" };
    const objects = [
      manifest("v1", "Secret", "db", { data: { password: "{{ .Values.password | b64enc }}" } }),
      manifest("v1", "ConfigMap", "settings", { metadata: { annotations } }),
      hook("a:{{ .Values.tag }}"),
    ];
    const { stack } = withChart(objects, (scope) => ({
      tag: new TerraformVariable(scope, "tag", {}).stringValue,
      password: Secret.variable("password"),
    }));
    expect(errorsOf(stack)).toEqual([
      expect.stringContaining(
        "cannot be checked, since spec.template.spec.containers[0].image of Job/ops/migrate is not",
      ),
    ]);
  });

  test("passes over a binding, and the review lists an exemption", async () => {
    shop.synthApp((app) => {
      const home = new TenantStack(app, "shop", { tenant: tenant.name, state: { bucket: "shop-state" } });
      const cluster = Kubernetes.existing(home, "main");
      const stack = new WorkloadStack(app, "shop-apps", { cluster, policies: [noLatest], readyTimeout: "60s" });
      stack.bind(Kafka.existing(home, "events"), { namespace: "default", name: "events" });
      stack.bind(Bucket.existing(home, "files"), { namespace: "ops", name: "files", user: "shop" });
      const objects = [configMap("tools", { image: "debug:latest" }), widget("cart")];
      new Manifests(stack, "all", { namespace: "ops", objects }).exempt("no-latest", "for debugging", [
        "ConfigMap/ops/tools",
      ]);
    });
    const output = await succeed(cli(shop, ["deploy", "shop-apps", "--auto-approve"]));
    expect(output).toContain('+ ConfigMap/ops/tools is now exempt from the policy "no-latest": for debugging');
  });
});

describe("another project's objects", () => {
  test("keep their Namespace and their CRD from being deleted, even without protection", async () => {
    const { code, text } = await declareApps([postgresCrd], { protect: false }).apply();
    expect(text).toMatch(
      new RegExp(`ConfigMap/ops/tools: belongs to ${SHOP}, and would be deleted with Namespace/ops`),
    );
    expect(text).toMatch(
      new RegExp(`ops/cart: belongs to ${SHOP}, and would be deleted with CustomResourceDefinition/widgets`),
    );
    expect(code).toBe(1);
  });

  test("keep their cluster and their tenant from being deleted with its key", async () => {
    // The sandbox makes no namespace for a Tenant.
    const child = `${tenant.name}-dev`;
    await createTenant(tenant.api, child);
    const rbac = "rbac.authorization.k8s.io";
    await tenant.api.apply(
      manifest(`${rbac}/v1`, "RoleBinding", "parent", {
        metadata: { namespace: child },
        roleRef: { apiGroup: rbac, kind: "ClusterRole", name: "cozy:tenant:view" },
        subjects: [{ kind: "ServiceAccount", name: tenant.name, namespace: tenant.name }],
      }),
    );
    const annotations = ownerMarks({ project: "lab", stack: "dev", state: "lab/dev.tfstate" });
    const bus = manifest(API_VERSION, "NATS", "bus", { metadata: { annotations }, spec: {} });
    await tenant.api.send("POST", `/apis/${API_VERSION}/namespaces/${child}/natses`, bus);

    const { code, text } = await declareProd(["services"], { allowDestroy: ["Kubernetes/main", "Tenant/dev"] }).apply();
    expect(text).toMatch(
      /NATS\/bus: belongs to stack dev of project lab \S+ \S+ and would be deleted with Tenant\/dev/,
    );
    expect(text).toMatch(new RegExp(`belongs to ${SHOP}, and would be deleted with Kubernetes/main`));
    expect(text).toContain("belongs to stack apps of project platform");
    expect(code).toBe(1);
  });

  test("may be in a cluster that does not answer, which stops its removal", async () => {
    const server = net.createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    await once(server, "listening");
    const name = "kubernetes-main-admin-kubeconfig";
    const kubeconfig = (await tenant.secret(name))!["admin.conf"];
    const store = (text: string) =>
      tenant.api.merge(`/api/v1/namespaces/${tenant.name}/secrets/${name}`, { data: { "admin.conf": btoa(text) } });
    await store(kubeconfig.replace(/127\.0\.0\.1:\d+/, `127.0.0.1:${(server.address() as net.AddressInfo).port}`));
    const { code, text } = await prod.plan();
    await store(kubeconfig);
    server.close();
    expect(text).toMatch(/blocked Kubernetes\/main: cannot be read \(connection reset\), so other stacks may have/);
    expect(code).toBe(1);
  });
});

describe("services that another project binds", () => {
  let reviewed: Report;
  const status = () => cli(shop, ["status", "shop-apps", "--exit-code"]);

  test("are named with that stack in their owner's review", async () => {
    reviewed = await report(declareProd(["cluster", "child"], { allowDestroy: ["Bucket/files", "Kafka/events"] }));
    expect(linesOf(reviewed, "used-elsewhere")).toEqual([
      expect.stringMatching(
        `^disrupts Bucket/files: is deleted, and ${SHOP} uses it in Secret/ops/files of Kubernetes/main$`,
      ),
      expect.stringMatching(`^disrupts Kafka/events: is deleted, and ${SHOP} uses it in Secret/default/events of`),
    ]);
    expect(reviewed.refused).toBe(false);
  });

  test("have the same digest for a role that cannot read the cluster, which is told so", async () => {
    const blind = await report(prod, [], { user: "view", env: { TF_VAR_devspace_token: undefined } });
    expect(linesOf(blind, "used-elsewhere")[1]).toContain("may be used in Kubernetes/main, which cannot be read");
    expect(blind.digest).toBe(reviewed.digest);
  });

  test("fail that project's status once they are gone", async () => {
    expect((await status()).code).toBe(0);
    await prod.deploy();
    const { code, stdout } = await status();
    expect(stdout).toMatch(/^Kafka\/events +no +- +shop-apps refers to it, but Kafka\/events does not exist/m);
    expect(code).toBe(2);
  });
});
