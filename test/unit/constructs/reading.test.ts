import { Aspects, Fn, Lazy, TerraformOutput, TerraformVariable, Testing } from "cdktf";
import fc from "fast-check";
import {
  Bucket,
  Kubernetes,
  KubernetesNodes,
  Manifests,
  manifestsOf,
  Postgres,
  Redis,
  Secret,
} from "../../../constructs";
import { type TenantStack, VirtualPrivateCloud } from "../../../constructs";
import { errorsOf, newStack, synthesized, warningsOf } from "../../support/synth";
import { configMap, namespace, newWorkloads } from "../../support/workloads";

const blockOf = (config: any, name: string) => config.resource.kubectl_manifest[name];
const specOf = (config: any, name: string) => JSON.parse(blockOf(config, name).yaml_body).spec;

test("a sensitive variable is masked although it was declared after an output was read", () => {
  const stack = newStack();
  const size = new TerraformVariable(stack, "size", { type: "string" });
  expect(new Postgres(stack, "db", { size: size.stringValue }).endpoint.host).toContain("postgres-db-rw");
  const hidden = new TerraformVariable(stack, "hidden", { type: "string", sensitive: true });
  new Redis(stack, "cache", { storageClass: hidden.stringValue });
  expect(blockOf(synthesized(stack), "redis_cache").sensitive_fields).toContain("spec.storageClass");
});

test.each<[string, (stack: TenantStack) => unknown]>([
  ["manifestsOf", manifestsOf],
  ["Testing.synth", (stack) => Testing.synth(stack)],
  ["synth", synthesized],
])("a Lazy that changes after %s gives its new value everywhere", (_, read) => {
  const stack = newStack();
  let replicas = 2;
  new Redis(stack, "cache", { replicas: Lazy.numberValue({ produce: () => replicas }) });
  read(stack);
  replicas = 3;
  expect(manifestsOf(stack)[0].spec.replicas).toBe(3);
  replicas = 4;
  expect(specOf(JSON.parse(Testing.synth(stack)), "redis_cache").replicas).toBe(4);
  replicas = 5;
  expect(specOf(synthesized(stack), "redis_cache").replicas).toBe(5);
});

test("reads between the steps of an app change nothing that is synthesized", () => {
  function build(isReadAfter: (step: number) => boolean) {
    const apps = newWorkloads({}, { platform: "1.6" });
    const { cluster } = apps;
    const { stack } = cluster;
    let password = Secret.variable("first");
    let late: TerraformVariable;
    let db: Postgres;
    const steps = [
      () =>
        (db = new Postgres(stack, "db", {
          users: { api: { password: Secret.fromToken(Lazy.anyValue({ produce: () => password })) } },
        })),
      () => new KubernetesNodes(stack, "main-pool", { cluster, storageClass: "replicated" }),
      () =>
        new Redis(stack, "a", {
          size: Fn.lower(new TerraformVariable(stack, "size", {}).stringValue),
          dependsOn: [db],
        }),
      () => (late = new TerraformVariable(stack, "late", { sensitive: true })),
      () => late.overrideLogicalId("renamed"),
      () => new Redis(stack, "b", { storageClass: late.stringValue }),
      () => cluster.override("version", "v1.34"),
      () => (password = Secret.variable("second")),
      () => new Manifests(apps, "web", { objects: [configMap("a")], namespace: "shop" }),
      () => new Manifests(apps, "base", { objects: [namespace("shop")] }),
    ];
    for (const [index, step] of steps.entries()) {
      step();
      if (isReadAfter(index))
        expect([db!.endpoint.port, manifestsOf(stack.node.root).length > 1]).toEqual([5432, true]);
    }
    return [synthesized(stack), synthesized(apps), warningsOf(stack)];
  }

  const unread = build(() => false);
  expect(Object.keys(unread[0].variable)).toEqual(expect.arrayContaining(["second", "renamed"]));
  expect(specOf(unread[0], "kubernetesnodes_main-pool").version).toBe("v1.34");
  expect(build(() => true)).toEqual(unread);
  fc.assert(
    fc.property(
      fc.infiniteStream(fc.boolean()),
      (reads) => void expect(build(() => reads.next().value)).toEqual(unread),
    ),
    { seed: 12, numRuns: 8 },
  );
});

test("what an Aspect changes is synthesized, also in an object that takes a value from the changed one", () => {
  const stack = newStack({ platform: "1.6" });
  let version = "v1.33";
  const cluster = new Kubernetes(stack, "main", { version: Lazy.anyValue({ produce: () => version }) });
  new KubernetesNodes(stack, "main-pool", { cluster, storageClass: "replicated" });
  Aspects.of(stack).add({ visit: () => void (version = "v1.34") });
  const config = synthesized(stack);
  expect(["kubernetes_main", "kubernetesnodes_main-pool"].map((name) => specOf(config, name).version)).toEqual([
    "v1.34",
    "v1.34",
  ]);
});

test("the first Testing.synth declares a Secret that stands outside any object", () => {
  const stack = newStack();
  new TerraformOutput(stack, "out", { value: Secret.variable("shown"), sensitive: true });
  expect(JSON.parse(Testing.synth(stack)).variable.shown).toMatchObject({ sensitive: true });
});

test("a second synth repeats no warning", () => {
  const stack = newStack();
  new Postgres(stack, "db");
  expect([warningsOf(stack).length, warningsOf(stack).length]).toEqual([1, 1]);
});

describe("an output", () => {
  test("does not ask a Lazy that it has no need of", () => {
    const stack = newStack();
    const db = new Postgres(stack, "db", { replicas: Lazy.numberValue({ produce: () => workers.length }) });
    const workers = [db.endpoint.host, db.credentialsSecret, "third"];
    expect(specOf(synthesized(stack), "postgres_db").replicas).toBe(3);
  });

  test("fails the synth if an override has made it wrong", () => {
    const stack = newStack({ platform: "1.6" });
    const bucket = new Bucket(stack, "files", { users: { a: {}, b: {} } });
    expect(bucket.credentialsSecret).toBe("bucket-files-a-credentials");
    bucket.override("users.b.readonly", true);
    expect(errorsOf(stack)).toEqual([]);
    bucket.override("users.a", undefined);
    expect(errorsOf(stack)).toEqual([
      expect.stringMatching(/^\[test\/files\] Secret "credentials": has changed since the app read it/),
    ]);
    expect(() => manifestsOf(bucket)).toThrow("has changed since the app read it");
  });

  test("fails the synth if a Lazy has made it wrong", () => {
    const stack = newStack();
    let name = "a";
    const subnets = [{ name: Lazy.stringValue({ produce: () => name }), cidr: "10.0.0.0/24" }];
    new VirtualPrivateCloud(stack, "net", { subnets }).subnet("a");
    expect(errorsOf(stack)).toEqual([]);
    name = "b";
    expect(errorsOf(stack)).toEqual([expect.stringContaining('subnet "a": has changed since the app read it')]);
  });
});
