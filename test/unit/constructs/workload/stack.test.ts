import { HelmChart, Manifests, manifestsOf, Postgres, Secret, type WorkloadStack } from "../../../../constructs";
import { defineWorkloads } from "../../../../stacks/workloads";
import { errorsOf, newStack, scratchFile, synthesized, warningsOf } from "../../../support/synth";
import {
  claim,
  configMap,
  deployment,
  manifest,
  namespace,
  newWorkloads,
  widget,
  widgetCrd,
} from "../../../support/workloads";

function withObjects(objects: any[], props: object = { namespace: "ops" }, stack = newWorkloads()) {
  new Manifests(stack, "m", { objects, ...props });
  return stack;
}

const keysOf = (stack: WorkloadStack) => stack.objects.map(({ key }) => key);

describe("the stack", () => {
  test.each([
    [undefined, undefined, "tenant-acme/apps.tfstate"],
    ["teams/a/prod.tfstate", undefined, "teams/a/apps.tfstate"],
    ["prod.tfstate", undefined, "apps.tfstate"],
    ["prod.tfstate", "own.tfstate", "own.tfstate"],
  ])("beside the key %s and given %s, keeps its state in %s", (parent, own, key) => {
    const state = { bucket: "b", endpoint: "https://s3.example.com", key: parent };
    const stack = newWorkloads({ state: { key: own } }, { state });
    expect(synthesized(stack).terraform.backend.s3).toMatchObject({
      bucket: "b",
      endpoints: { s3: state.endpoint },
      key,
    });
    expect(stack.dependencies).toEqual([stack.cluster.stack]);
  });

  test("refuses props in the wrong place", () => {
    expect(() => newWorkloads({ cluster: "main" } as any)).toThrow("is not a cluster");
    expect(() => new HelmChart(newStack(), "c", { chart: "." })).toThrow("declare it in a WorkloadStack");
    const tenant = newStack();
    new Manifests(tenant, "m", { namespace: "ops" });
    expect(errorsOf(tenant)).toEqual(["[test/m] namespace: applies only in a WorkloadStack; remove it"]);
  });

  test("has removed blocks only for a Terraform that knows them", () => {
    const removed = (oldTerraform: "1.6" | "1.7") =>
      synthesized(withObjects([widget("a")], undefined, newWorkloads({}, { state: { bucket: "b", oldTerraform } })))
        .removed;
    expect(removed("1.6")).toBeUndefined();
    expect(removed("1.7")).toContainEqual({
      from: expect.stringMatching(/\.widget_ops_a__\w+_v1beta1$/),
      lifecycle: { destroy: false },
    });
  });
});

describe("namespaces", () => {
  test("come from the object, then from the Manifests, and only for kinds that have one", () => {
    const objects = [
      configMap("a"),
      manifest("v1", "ConfigMap", "b", { metadata: { namespace: "own" } }),
      manifest("rbac.authorization.k8s.io/v1", "ClusterRole", "c", { metadata: { namespace: "own" } }),
      widget("d"),
      manifest("other.io/v1", "Issuer", "e"),
      manifest("other.io/v1", "ClusterIssuer", "f"),
      manifest("other.io/v1", "Pool", "g"),
      widgetCrd(["v1"], { scope: "Cluster" }),
    ];
    const stack = withObjects(objects, undefined, newWorkloads({ clusterScoped: ["Pool.other.io"] }));
    expect(keysOf(stack).slice(0, -1)).toEqual([
      ...["ConfigMap/ops/a", "ConfigMap/own/b", "ClusterRole/c", "Widget.example.com/d"],
      ...["Issuer.other.io/ops/e", "ClusterIssuer.other.io/f", "Pool.other.io/g"],
    ]);
    expect(
      manifestsOf(stack)
        .map(({ metadata }) => metadata.namespace ?? "-")
        .join(" "),
    ).toBe("ops own - - ops - - -");
  });

  test("are otherwise default, with a warning", () => {
    const stack = withObjects([configMap("a")], {});
    expect(keysOf(stack)).toEqual(["ConfigMap/default/a"]);
    expect(warningsOf(stack)).toEqual([expect.stringContaining('acknowledge("default-namespace")')]);
  });

  test("a guess that a later CRD proves wrong is an error", () => {
    const stack = withObjects([widget("a")]);
    new Manifests(stack, "crds", { objects: [widgetCrd(["v1"], { scope: "Cluster" })] });
    expect(errorsOf(stack)).toEqual([expect.stringContaining('give the stack clusterScoped: ["Widget.example.com"]')]);
  });
});

const externalSecrets = JSON.parse(
  JSON.stringify([widgetCrd(), widget("a", "v1beta1")])
    .replaceAll("example.com", "external-secrets.io")
    .replaceAll("Widget", "ExternalSecret"),
);

test.each<[any[], string]>([
  [[widget("a", "v1beta1"), widgetCrd()], "the stack's CRD serves only example.com/v1; upgrade it by hand"],
  [externalSecrets, "run `cdktf-devspace convert FILE --write`"],
  [[manifest("extensions/v1beta1", "Ingress", "a")], "write it for networking.k8s.io/v1"],
  [[manifest("batch/v1beta1", "CronJob", "a")], "write it for batch/v1"],
  [[manifest("apps/v1", "Deploymnet", "a")], 'did you mean "Deployment"?'],
  [[manifest("apps.cozystack.io/v1alpha1", "Postgres", "a")], "declare it in a TenantStack"],
  [
    [{ apiVersion: "v1", kind: "ConfigMap", metadata: { generateName: "a-" } }],
    "objects[0].metadata.name: is required",
  ],
  [[configMap("Settings")], '"Settings" is not a valid name'],
  [[namespace("a.b")], '"a.b" is not a namespace'],
  [[configMap("a/b")], '"a/b" is not a name'],
  [[configMap(Secret.variable("name").toString())], "is a token, but synth needs it"],
  [[configMap("a", { port: 80 })], "objects[0].data.port: is not text; put it in quotes"],
  [[{ ...widgetCrd(), spec: {} }], "is not a CRD's spec"],
  [[{ ...widgetCrd(), metadata: { name: "widgets" } }], 'write "widgets.example.com"'],
  [[widget("a"), widget("a", "v1beta1")], "Widget.example.com/ops/a is also declared by"],
])("synth refuses mistake %#", (objects, message) => {
  expect(errorsOf(withObjects(objects))).toEqual([expect.stringContaining(message)]);
});

test("a file that cannot be read is the error, also for manifestsOf and for what depends on it", () => {
  const stack = newWorkloads();
  const broken = new Manifests(stack, "broken", { files: ["no-such-file.yaml"] });
  const sound = new Manifests(stack, "sound", { namespace: "ops", objects: [configMap("a")], dependsOn: [broken] });
  expect(errorsOf(stack)).toEqual([expect.stringContaining("no-such-file.yaml cannot be read")]);
  expect(() => manifestsOf(stack)).toThrow("no-such-file.yaml cannot be read");
  expect(manifestsOf(sound)).toHaveLength(1);
});

describe("protection", () => {
  test("covers namespaces, CRDs, claims, StatefulSets with claims, and what Helm would keep", () => {
    const set = (name: string, spec: object) => manifest("apps/v1", "StatefulSet", name, { spec });
    const kept = manifest("v1", "ConfigMap", "kept", {
      metadata: { annotations: { "helm.sh/resource-policy": "keep" } },
    });
    const objects = [
      namespace("ops"),
      widgetCrd(),
      claim("data"),
      set("db", { volumeClaimTemplates: [claim("a")] }),
      kept,
    ];
    const stack = withObjects([...objects, set("cache", {}), deployment("web"), widget("gear")]);
    const described = synthesized(stack)["//"].devspace.objects;
    expect(described.flatMap(({ key, isProtected }) => (isProtected ? key : [])).sort()).toEqual(
      keysOf(stack).slice(0, objects.length).sort(),
    );
  });

  test("a key may not name what is declared, nor the namespace of what is", () => {
    const stack = newWorkloads({ allowDestroy: ["Namespace/ops", "PersistentVolumeClaim/ops/data"] });
    expect(errorsOf(withObjects([claim("data")], undefined, stack))).toEqual([
      expect.stringContaining('"Namespace/ops", and deleting that Namespace would delete this object too'),
      expect.stringContaining('"PersistentVolumeClaim/ops/data" is still declared'),
    ]);
  });
});

describe("Secrets", () => {
  const secret = (stringData: object) => manifest("v1", "Secret", "s", { stringData });
  const masked = (stack: WorkloadStack) =>
    synthesized(stack).resource.kubectl_manifest.secret_ops_s_v1.sensitive_fields;

  test("in a file stay there", () => {
    const file = scratchFile(
      "s.json",
      JSON.stringify({ ...secret({ a: "hunter2" }), data: { "b.key": "aHVudGVyMw==" } }),
    );
    const stack = withObjects([], { namespace: "ops", files: [file] });
    expect(JSON.stringify(synthesized(stack))).not.toMatch(/hunter2|aHVudGVyMw/);
    expect(masked(stack)).toEqual(["data", "metadata.annotations", "stringData"]);
  });

  test("in code are masked, and a literal one is refused without its value, unless it is acknowledged", () => {
    const stack = withObjects([secret({ a: "hunter2", b: Secret.variable("b") })]);
    expect(errorsOf(stack)).toEqual([
      expect.stringMatching(
        /^(?!.*hunter2).*stringData\.a: looks like a secret.*write Secret.variable\("s_a"\) in its place/,
      ),
    ]);
    stack.acknowledge("literal-secret");
    expect(masked(stack)).toEqual(["metadata.annotations", "stringData"]);
  });
});

test("the example reaches the database at its endpoint, with the generated password", () => {
  const { cluster } = newWorkloads();
  const database = new Postgres(cluster.stack, "app-db", { users: { appuser: {} } });
  const stack = defineWorkloads(cluster.node.root, "example", { cluster, database });
  const [, secret, exporter] = manifestsOf(stack);
  expect(exporter.spec.template.spec.containers[0].env[0].value).toBe(
    "postgres-app-db-rw.tenant-acme.svc.cozy.local:5432/appdb",
  );
  const [, source] = /data\.external\.(\w+)/.exec(secret.stringData.password)!;
  expect(synthesized(stack).data.external[source].query).toMatchObject({
    name: "postgres-app-db-credentials",
    key: "appuser",
  });
  expect(warningsOf(stack)).toEqual([]);
});
