import * as cdktf from "cdktf";
import * as constructs from "constructs";
import fc from "fast-check";
import * as ours from "../../../constructs";
import { errorsOf, newApp, newStack, synthesized, warningsOf } from "../../support/synth";
import { configMap, namespace } from "../../support/workloads";

type Library = typeof ours;

/** Loads the package again, as a team's construct library would. The peer dependencies are shared. */
function anotherCopy(prepare = () => {}): Library {
  let copy!: Library;
  jest.isolateModules(() => {
    jest.doMock("cdktf", () => cdktf);
    jest.doMock("constructs", () => constructs);
    prepare();
    copy = jest.requireActual("../../../constructs");
  });
  return copy;
}

const theirs = anotherCopy();

/** An app in which each use of the package takes the copy that `lib` gives. */
function define(lib: () => Library) {
  const app = newApp();
  const connection = lib().Connection.oidc({ kubeconfig: "/absent.yaml" });
  const prod = new (lib().TenantStack)(app, "prod", { tenant: "tenant-acme", state: { bucket: "b" }, connection });
  const password = lib().Secret.variable("password");
  const db = new (lib().Postgres)(prod, "db", { users: { api: { password } }, databases: { shop: {} } });
  const replicas = cdktf.Lazy.numberValue({ produce: () => 3 });
  new (lib().Redis)(prod, "cache", { replicas, storageClass: `a-${lib().Secret.variable("class")}`, dependsOn: [db] });
  const network = new (lib().VirtualPrivateCloud)(prod, "net", { subnets: [{ name: "a", cidr: "10.0.0.0/24" }] });
  const disk = new (lib().VMDisk)(prod, "root");
  new (lib().VMInstance)(prod, "vm", { disks: [disk], networks: [network.subnet("a")] });
  const cluster = new (lib().Kubernetes)(prod, "main", { version: "1.33" });
  const apps = new (lib().WorkloadStack)(app, "apps", { cluster });
  const base = new (lib().Manifests)(apps, "base", { objects: [namespace("shop"), configMap("a")], namespace: "shop" });
  const data = { host: db.endpoint.host, password: apps.tenantSecret(db.credentialsSecret, "api") };
  new (lib().Manifests)(apps, "web", { objects: [configMap("b", data)], namespace: "shop", dependsOn: [base] });
  prod.acknowledge("unpinned-version");
  return {
    manifests: lib().manifestsOf(app),
    prod: synthesized(prod),
    apps: synthesized(apps),
    warnings: warningsOf(prod),
  };
}

test("any mix of two copies synthesizes what one copy does", () => {
  expect(theirs.Postgres).not.toBe(ours.Postgres);
  const expected = define(() => ours);
  fc.assert(
    fc.property(fc.infiniteStream(fc.boolean()), (choices) => {
      expect(define(() => (choices.next().value ? ours : theirs))).toEqual(expected);
    }),
    { seed: 12, numRuns: 8 },
  );
});

test("instanceof knows each class of the other copy, and tells the classes apart", () => {
  const names = (Object.keys(ours) as (keyof Library)[]).filter((name) => /^[A-Z]/.test(name));
  const classesOf = (instance: object) => names.filter((name) => instance instanceof ours[name]);
  for (const name of names) {
    const [own, other] = [ours, theirs].map((lib) => classesOf(Object.create(lib[name].prototype)));
    expect([name, other]).toEqual([name, own]);
  }
  expect(classesOf(new theirs.Redis(newStack(), "a")).sort()).toEqual(["Application", "ManagedObject", "Redis"]);
});

test("a user's subclass is not taken for its parent's other instances", () => {
  class SmallRedis extends ours.Redis {}
  const stack = newStack();
  expect(
    [new SmallRedis(stack, "a"), new ours.Redis(stack, "b"), "text"].map((one) => one instanceof SmallRedis),
  ).toEqual([true, false, false]);
});

test("stacks of two copies are checked against each other", () => {
  const first = newStack();
  const second = new theirs.TenantStack(first.node.root as cdktf.App, "other", {
    tenant: first.tenant,
    state: { bucket: "b" },
    connection: theirs.Connection.kubeconfig(),
  });
  for (const stack of [first, second]) new ours.Redis(stack, "cache");
  expect(errorsOf(first)).toEqual([expect.stringContaining("Redis/cache is also declared by test/cache")]);
});

test("loading the package adds no handler to the process", () => {
  const handlers = () => process.eventNames().map((name) => [name, process.listenerCount(name)]);
  const before = handlers();
  anotherCopy();
  expect(handlers()).toEqual(before);
});

test("a copy of another format is refused", () => {
  const later = anotherCopy(() => jest.doMock("../../../core/contract/format", () => ({ CONTRACT_FORMAT: 99 })));
  expect(() => new later.Redis(newStack(), "cache")).toThrow(
    /^\[test\/cache\] the app has two copies of cdktf-devspace, of formats \d+ and 99; .*npm ls/,
  );
});
