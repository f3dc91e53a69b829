import { Manifests, Secret } from "../../constructs";
import { builtInApis } from "../../core/kubernetes/served-apis";
import { type Cluster, newCluster } from "../support/cluster";
import { report } from "../support/review";
import { claim, configMap, deployment, manifest, namespace, widget, widgetCrd } from "../support/workloads";

// The tests share one cluster and one state, and each goes on from the one before.
let cluster: Cluster;

const KINDS = "secrets,configmaps,deployments,statefulsets,clusterroles,validatingwebhookconfigurations,pvc";

function withSpec(object: any, spec: object) {
  return { ...object, spec: { ...object.spec, ...spec } };
}

/** The stack's objects before the edits, or after them. */
function objectsOf(isEdited: boolean): any[] {
  const metadata = { labels: { edited: String(isEdited) } };
  const labels = { app: isEdited ? "renamed" : "relabelled" };
  const relabelled = deployment("relabelled");
  const crd = widgetCrd();
  const size = { type: "integer" };
  const spec = { type: "object", properties: isEdited ? { size, colour: { type: "string" } } : { size } };
  crd.spec.versions[0].schema.openAPIV3Schema = { type: "object", properties: { spec } };
  return [
    manifest("v1", "Secret", "keys", {
      stringData: { kept: Secret.variable("key"), ...(isEdited ? {} : { revoked: "r" }) },
    }),
    configMap("by-hand", { kept: "1", ...(isEdited ? {} : { dropped: "1" }) }),
    withSpec(deployment("plain"), isEdited ? { strategy: { type: "Recreate" } } : {}),
    withSpec(deployment("nulled"), isEdited ? { strategy: { type: "Recreate", rollingUpdate: null } } : {}),
    { ...withSpec(deployment("set"), isEdited ? { updateStrategy: { type: "OnDelete" } } : {}), kind: "StatefulSet" },
    withSpec(relabelled, {
      selector: { matchLabels: labels },
      template: { ...relabelled.spec.template, metadata: { labels } },
    }),
    manifest("rbac.authorization.k8s.io/v1", "ClusterRole", "readers", {
      ...{ metadata, rules: [] },
      aggregationRule: { clusterRoleSelectors: [{ matchLabels: { reader: "yes" } }] },
    }),
    manifest("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "injected", {
      metadata,
      webhooks: [
        {
          ...{ name: "a.example.com", admissionReviewVersions: ["v1"], sideEffects: "None" },
          clientConfig: { url: "https://127.0.0.1:1", caBundle: "Cg==" },
        },
      ],
    }),
    claim("data"),
    crd,
    withSpec(widget("gear"), isEdited ? { colour: "red" } : {}),
  ];
}

function declare(objects: any[], isEdited: boolean) {
  return cluster.declare(
    (stack) => {
      stack.acknowledge("literal-secret");
      new Manifests(stack, "all", { namespace: "default", objects, waitForReady: false });
      const forced = withSpec(deployment("forced"), isEdited ? { strategy: { type: "Recreate" } } : {});
      new Manifests(stack, "forced", {
        namespace: "default",
        objects: [forced],
        forceConflicts: true,
        waitForReady: false,
      });
    },
    { adopt: ["ConfigMap/default/by-hand"] },
  );
}

beforeAll(async () => {
  cluster = await newCluster();
  cluster.apps.env.TF_VAR_key = "hunter2-hunter2";
  const { kubectl } = cluster;
  await kubectl(["create", "--filename=-"], configMap("by-hand", { kept: "1", dropped: "1", theirs: "1" }));
  await declare(objectsOf(false), false).deploy();
  const fill = (object: string, patch: object) =>
    kubectl(["patch", object, "--field-manager=a-controller", `--patch=${JSON.stringify(patch)}`]);
  await fill("clusterrole/readers", { rules: [{ apiGroups: [""], resources: ["pods"], verbs: ["get"] }] });
  await fill("validatingwebhookconfiguration/injected", {
    webhooks: [{ name: "a.example.com", clientConfig: { caBundle: btoa("a CA") } }],
  });
  await fill("secret/keys", { data: { added: btoa("a") } });
});

test("edits that the API refuses, among several that it accepts, change nothing", async () => {
  const before = await cluster.live(KINDS);
  const elsewhere = { ...withSpec(deployment("new"), { replicas: -1 }), metadata: { name: "new", namespace: "fresh" } };
  const objects = [
    ...objectsOf(true).map((object) =>
      object.kind === "PersistentVolumeClaim" ? withSpec(object, { accessModes: ["ReadWriteMany"] }) : object,
    ),
    ...[namespace("fresh"), elsewhere],
    manifest("v1", "Service", "leaky", { spec: { type: Secret.variable("key"), ports: [{ port: 80 }] } }),
  ];
  const { code, text } = await declare(objects, true).apply();
  expect(code).toBe(1);
  // The revision in the annotations changes with every write of the stack's.
  const revisions = (live: Record<string, any>) =>
    Object.entries(live).map(([key, { metadata }]) => [key, metadata.uid, metadata.annotations]);
  expect(revisions(await cluster.live(KINDS))).toEqual(revisions(before));

  const { risks } = await report(cluster.apps);
  expect(risks.filter(({ refused }) => refused).map(({ object, message }) => `${object}: ${message}`)).toEqual([
    expect.stringMatching(/^Deployment\/fresh\/new: the API refuses it: .*spec.replicas: Invalid value: -1/),
    expect.stringMatching(
      /^PersistentVolumeClaim\/default\/data: only a replacement .*spec is immutable [\w .]+\), and the object holds data/,
    ),
    expect.stringMatching(/^Service\/default\/leaky: the API refuses it: .*Unsupported value: "\(secret\)"/),
  ]);
  for (const { message } of risks.filter(({ refused }) => refused)) expect(text).toContain(message);
  expect(text).not.toContain("hunter2");
  expect(risks).toContainEqual({
    ...{ risk: "disrupts", object: "Deployment/default/relabelled", refused: false },
    message: expect.stringContaining("the API cannot make this change in place"),
  });
});

test("after a green deploy the cluster matches the code, and keeps what is not the code's", async () => {
  const before = await cluster.live(KINDS);
  await declare(objectsOf(true), true).deploy();
  const live = await cluster.live(`${KINDS},widgets`);

  expect(live["Secret/keys"].data).toEqual({ kept: btoa("hunter2-hunter2"), added: btoa("a") });
  expect(live["ConfigMap/by-hand"].data).toEqual({ kept: "1", theirs: "1" });
  for (const name of ["plain", "nulled", "forced"])
    expect(live[`Deployment/${name}`].spec.strategy).toEqual({ type: "Recreate" });
  expect(live["StatefulSet/set"].spec.updateStrategy).toEqual({ type: "OnDelete" });
  expect(live["ClusterRole/readers"]).toMatchObject({
    metadata: { labels: { edited: "true" } },
    rules: [{ verbs: ["get"] }],
  });
  expect(live["ValidatingWebhookConfiguration/injected"].webhooks[0].clientConfig.caBundle).toBe(btoa("a CA"));
  expect(live["Widget/gear"].spec.colour).toBe("red");
  expect(Object.keys(before).filter((key) => before[key].metadata.uid !== live[key].metadata.uid)).toEqual([
    "Deployment/relabelled",
  ]);
  expect((await cluster.apps.plan()).code).toBe(0);
});

test("no dry run has reached the tenant's API", () => {
  const requests = cluster.tenant.audit().map(({ requestURI }) => requestURI);
  expect(requests.filter((uri) => uri.includes("kubernetes-main-admin-kubeconfig")).length).toBeGreaterThan(0);
  expect(requests.filter((uri) => /dryRun/i.test(uri))).toEqual([]);
});

test("charts are told the kinds that a real API server serves", async () => {
  const rows = (await cluster.kubectl(["api-resources", "--no-headers"])).trim().split("\n");
  const served = rows.map((row) => row.split(/\s+/).slice(-3)).map(([version, , kind]) => `${version}/${kind}`);
  // The sandbox turns on a beta API for its own use, and kubectl lists only the preferred version of a kind.
  const stock = served.filter((api) => !/^example\.com|v1beta1\/MutatingAdmissionPolicy/.test(api));
  expect(
    builtInApis(34)
      .filter((api) => /\/[A-Z]/.test(api))
      .sort(),
  ).toEqual([...stock, "autoscaling/v1/HorizontalPodAutoscaler"].sort());
});
