import { type App, TerraformOutput } from "cdktf";
import { Construct } from "constructs";
import * as lib from "../../../../constructs";
import { Bucket, Kafka, Kubernetes, KubernetesNodes, manifestsOf, MariaDB, OpenSearch } from "../../../../constructs";
import { Postgres, Redis, VirtualMachine, VirtualPrivateCloud, VMDisk, VMInstance } from "../../../../constructs";
import { BackupPlan, Manifests, WorkloadStack } from "../../../../constructs";
import { KINDS } from "../../../../core/platform/catalogue";
import { errorsOf, newApp, newStack, synthesized } from "../../../support/synth";
import { configMap } from "../../../support/workloads";

const referentsOf = (stack: lib.DevSpaceStack) => {
  const source = synthesized(stack).data.external.devspace_references;
  return source && JSON.parse(source.query.referents);
};

const gettersOf = (prototype: object) =>
  Object.entries(Object.getOwnPropertyDescriptors(prototype)).flatMap(([name, { get }]) => (get ? [name] : []));

test.each(KINDS.map(({ kind, platforms }) => [kind, platforms?.at(-1) ?? "1.6"] as const))(
  "a reference to a %s has the outputs of the construct",
  (kind, platform) => {
    const Class = (lib as any)[kind];
    const props = { Bucket: { users: { a: {} } }, OpenSearch: { dashboards: { enabled: true } } }[kind as string];
    const construct = new Class(newStack({ platform }), "x", props ?? {});
    const stack = newStack({ platform });
    const reference = Class.existing(stack, "x");
    const varying = ["MariaDB.endpoint", "MariaDB.readOnlyEndpoint", "MongoDB.endpoint", "Bucket.credentialsSecret"];
    for (const output of gettersOf(Class.prototype)) {
      if (kind === "OpenSearch" && /endpoint/i.test(output)) varying.push(`${kind}.${output}`);
      if (varying.includes(`${kind}.${output}`)) expect(JSON.stringify(reference[output])).toContain("TfToken");
      else expect([output, reference[output]]).toEqual([output, construct[output]]);
    }
    expect([reference.kind, reference.key]).toEqual([kind, `${kind}/x`]);
    expect(synthesized(stack).resource.kubectl_manifest).toBeUndefined();
  },
);

test("the plan is asked for each reference, and for the outputs that were read", () => {
  const stack = newStack({ platform: "1.6" });
  Kafka.existing(stack, "events");
  expect(Bucket.existing(stack, "files").credentialsSecretOf("web")).toBe("bucket-files-web-credentials");
  VirtualMachine.existing(stack, "vm");
  expect(referentsOf(stack)).toEqual([
    { kind: "Kafka", name: "events", outputs: [] },
    { kind: "Bucket", name: "files", outputs: [{ type: "userSecret", of: "web" }] },
    { kind: "VMInstance", name: "vm", outputs: [] },
  ]);
});

test("a reference stands wherever a construct does", () => {
  const stack = newStack({ platform: "1.6" });
  const [disk, vpc] = [VMDisk.existing(stack, "golden"), VirtualPrivateCloud.existing(stack, "net")];
  const cluster = Kubernetes.existing(stack, "main");
  new VMDisk(stack, "copy", { source: { disk } });
  new VMInstance(stack, "vm", { disks: [disk], networks: [vpc.subnet("servers")], dependsOn: [cluster] });
  new KubernetesNodes(stack, "main-gpu", { cluster });
  new BackupPlan(stack, "nightly", { of: disk, schedule: "0 3 * * *" });
  const [copy, vm, nodes, plan] = manifestsOf(stack).map(({ spec }) => spec);
  const own = new VirtualPrivateCloud(newStack({ platform: "1.6" }), "net", {
    subnets: [{ name: "servers", cidr: "10.0.0.0/24" }],
  });
  expect(plan.applicationRef).toMatchObject({ kind: "VMDisk", name: "golden" });
  expect(copy.source).toEqual({ disk: { name: "golden" } });
  expect(vm).toMatchObject({ disks: [{ name: "golden" }], networks: [{ name: own.subnet("servers").id }] });
  expect(nodes).toMatchObject({ cluster: "main", version: expect.stringContaining("Kubernetes/main/version") });

  const apps = new WorkloadStack(stack.node.root as Construct, "apps", { cluster });
  expect(synthesized(apps)["//"].devspace.cluster).toBe("main");
  expect(apps.dependencies).toEqual([stack]);
});

describe("inside one app", () => {
  function twoStacks() {
    const app = newApp();
    return [newStack({}, app, "shop"), newStack({}, app, "shared")] as const;
  }

  test("a reference orders the stacks and takes its outputs from the code, even if that comes later", () => {
    const [shop, shared] = twoStacks();
    new TerraformOutput(shop, "host", { value: MariaDB.existing(shop, "db").endpoint.host });
    new TerraformOutput(shop, "port", { value: OpenSearch.existing(shop, "logs").dashboardsEndpoint.port });
    new MariaDB(shared, "db", { replicas: 1 });
    new OpenSearch(shared, "logs", { dashboards: { enabled: true } });
    const { output } = synthesized(shop);
    expect(output.host.value).toBe("mariadb-db.tenant-acme.svc.cozy.local");
    expect(output.port.value).toBe("${tonumber(5601)}");
    expect([shop.dependencies, shared.dependencies, referentsOf(shop)]).toEqual([[shared], [], undefined]);
  });

  test("an object of that name in another tenant is not the one", () => {
    const app = newApp();
    const shop = newStack({}, app, "shop");
    new Redis(newStack({ tenant: "tenant-other" }, app, "other"), "cache");
    Redis.existing(shop, "cache");
    expect([referentsOf(shop).length, shop.dependencies]).toEqual([1, []]);
  });

  test("a dependency on a reference to an object of the same stack waits for that object", () => {
    const stack = newStack();
    new Redis(stack, "cache", { dependsOn: [Postgres.existing(stack, "db")] });
    new Postgres(stack, "db");
    expect(synthesized(stack).resource.kubectl_manifest.redis_cache.depends_on).toContainEqual(
      expect.stringContaining("postgres_db"),
    );
  });

  test("a circle, and an output that the declared object lacks, are errors", () => {
    const [shop, shared] = twoStacks();
    new Redis(shop, "cache");
    new Bucket(shared, "files", { users: { web: {} } });
    Bucket.existing(shop, "files").credentialsSecretOf("api");
    Redis.existing(shared, "cache");
    expect(errorsOf(shop)).toEqual([
      expect.stringMatching(/^\[shop\/existing-Bucket-files\] user "api": does not exist in shared\/files/),
      expect.stringMatching(/Redis\/cache: is declared by shop, which is itself deployed after shared/),
    ]);
  });
});

test("a workload stack may hold a reference itself", () => {
  const home = newStack();
  const apps = new WorkloadStack(home.node.root as Construct, "apps", { cluster: Kubernetes.existing(home, "main") });
  const { host } = MariaDB.existing(new Construct(apps, "service"), "db").endpoint;
  new Manifests(apps, "settings", { namespace: "shop", objects: [configMap("settings", { host })] });
  expect(referentsOf(apps)).toMatchObject([{ kind: "MariaDB", name: "db" }]);
  expect(manifestsOf(apps)[0].data.host).toMatch(/devspace_references.*\.tenant-acme\.svc\.cozy\.local$/);
});

test("a stack of the same tenant reads an output itself, and any other from the state of the referring stack", () => {
  const home = newStack();
  const app = home.node.root as App;
  const { host } = MariaDB.existing(home, "db").endpoint;
  const [near, far] = [newStack({}, app, "near"), newStack({ tenant: "tenant-far" }, app, "far")];
  for (const stack of [near, far]) new TerraformOutput(stack, "host", { value: host });
  expect(synthesized(near).output.host.value).toMatch(/^\$\{data.external.devspace_references.result\["MariaDB/);
  expect(synthesized(far).output.host.value).toMatch(/^\$\{data.terraform_remote_state.*\["MariaDB/);
  expect([referentsOf(near), referentsOf(far)]).toEqual([referentsOf(home), undefined]);
});

test("mistakes are named", () => {
  const stack = newStack();
  expect(() => (Kafka as any).existing("events")).toThrow("Kafka.existing has the wrong arguments");
  expect(() => (Kafka as any).existing(stack)).toThrow("name: is required");
  expect(() => (Kafka.existing(stack, "events") as any).addTopic({})).toThrow(
    "Kafka/events is a reference, which is never written; add to its topics in the stack that declares it",
  );
  expect(() => new VMInstance(stack, "vm", { disks: [Redis.existing(stack, "cache") as any] })).toThrow(
    "Redis/cache is not a VMDisk",
  );
  expect(() => new WorkloadStack(newApp(), "apps", { cluster: Redis.existing(stack, "cache") as any })).toThrow(
    "is not a cluster",
  );
  Kafka.existing(stack, "Kafka/events");
  expect(errorsOf(stack)).toEqual([expect.stringContaining('name: "Kafka/events" is not a valid name')]);
});
