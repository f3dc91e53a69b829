import { Lazy, TerraformVariable } from "cdktf";
import * as lib from "../../../../constructs";
import { Kafka, Manifests, manifestsOf, Postgres, Redis, Secret, TenantObject } from "../../../../constructs";
import { findKind, KINDS } from "../../../../core/platform/catalogue";
import { fieldAt, fieldOf } from "../../../../core/platform/schema/field";
import { errorsOf, newStack, synthesized } from "../../../support/synth";
import { deployment, newWorkloads } from "../../../support/workloads";

const HERE = String.raw`test/unit/constructs/tenant/additions\.test\.ts:(\d+)`;
const orders = { name: "orders", partitions: 6, replicas: 3 };

describe("adding to an object", () => {
  const METHODS = {
    ...{ users: "addUser", databases: "addDatabase", topics: "addTopic" },
    ...{ vhosts: "addVhost", nodeGroups: "addNodeGroup" },
  };
  const collections = KINDS.flatMap(({ kind, schema }) =>
    Object.entries(METHODS).flatMap(([field, method]) =>
      fieldAt(fieldOf(schema), [field]) ? [[kind, method, field]] : [],
    ),
  );

  test.each([...collections, ["VirtualPrivateCloud", "addSubnet", "subnets"]])(
    "%s.%s gives the same stack as an entry of %s",
    (kind, method, field) => {
      const isList = fieldAt(fieldOf(findKind(kind)!.schema), [field])?.type === "list";
      const item = field === "topics" ? orders : { name: "one", cidr: "10.0.0.0/24" };
      const [added, written] = [newStack({ platform: "1.6" }), newStack({ platform: "1.6" })];
      const props = kind === "MongoDB" && field === "users" ? { databases: { a: { roles: { admin: ["one"] } } } } : {};
      new (lib as any)[kind](added, "x", props)[method](isList ? item : "one");
      new (lib as any)[kind](written, "x", { ...props, [field]: isList ? [item] : { one: {} } });
      expect(synthesized(added).resource).toEqual(synthesized(written).resource);
      expect(manifestsOf(added)[0].spec[field]).toMatchObject(isList ? [item] : { one: {} });
    },
  );

  test("entries join the props in any order, with their secrets, and an override still comes last", () => {
    const stack = newStack();
    const db = new Postgres(stack, "db", { users: Lazy.anyValue({ produce: () => ({ admin: {} }) }) as any });
    db.override("users.api.replication", true);
    db.addDatabase("shop", { roles: { admin: ["api"] } });
    db.addUser("api", { password: Secret.variable("api") });
    expect(manifestsOf(db)[0].spec).toEqual({
      users: { admin: {}, api: { password: "${var.api}", replication: true } },
      databases: { shop: { roles: { admin: ["api"] } } },
    });
    expect(synthesized(stack).resource.kubectl_manifest.postgres_db.sensitive_fields).toContain(
      "spec.users.api.password",
    );
  });

  test("a duplicate names both places, and a wrong entry its own", () => {
    const stack = newStack();
    const [db, bus] = [new Postgres(stack, "db", { users: { api: {} } }), new Kafka(stack, "bus")];
    db.addUser("api");
    bus.addTopic(orders);
    bus.addTopic(orders);
    bus.addTopic({ ...orders, name: "wide", replicas: 9 });
    const errors = errorsOf(stack);
    expect(errors).toEqual([
      expect.stringMatching(`^\\[test/db\\] users: "api" is declared twice, in the props and at ${HERE};`),
      expect.stringMatching(`^\\[test/bus\\] topics: "orders" is declared twice, at ${HERE} and at ${HERE};`),
      expect.stringMatching(`^\\[test/bus\\] topics\\[1\\].replicas \\(added at ${HERE}\\): `),
    ]);
    const lines = [...errors.join().matchAll(new RegExp(HERE, "g"))].map(([, line]) => Number(line));
    expect(lines.map((line) => line - lines[0])).toEqual([0, 1, 2, 3]);
  });

  test("what cannot be added is refused", () => {
    const stack = newStack();
    const topics = new TerraformVariable(stack, "topics", {}).value;
    new Kafka(stack, "bus", { topics }).addTopic(orders);
    const db = new Postgres(stack, "db");
    expect(() => db.addUser({ name: "api" } as any)).toThrow("[test/db users] name: ");
    db.addUser("api", { password: "hunter22" as any });
    const errors = errorsOf(stack);
    expect(errors).toEqual([
      expect.stringContaining("topics: is a token, so the entry at"),
      expect.stringContaining("is a secret written in the code"),
    ]);
    expect(errors.join()).not.toContain("hunter22");
  });
});

describe("a stack's labels", () => {
  test("go on every tenant object, below the object's own", () => {
    const stack = newStack({ labels: { team: "shop", tier: "gold" } });
    new Redis(stack, "cache", { labels: { tier: "bronze" } });
    new TenantObject(stack, "new", { kind: "Novelty" });
    const apiVersion = "apps.cozystack.io/v1alpha1";
    new Manifests(stack, "raw", { objects: [{ apiVersion, kind: "Redis", metadata: { name: "raw" } }] });
    expect(manifestsOf(stack).map(({ metadata }) => metadata.labels)).toEqual([
      { team: "shop", tier: "bronze" },
      { team: "shop", tier: "gold" },
      { team: "shop", tier: "gold" },
    ]);
  });

  test("go on a workload, but not on its selector or its pods", () => {
    const apps = newWorkloads({ labels: { team: "shop" } });
    new Manifests(apps, "web", { namespace: "shop", objects: [deployment("web")] });
    const [{ metadata, spec }] = manifestsOf(apps);
    expect([metadata.labels, spec]).toEqual([{ team: "shop" }, deployment("web").spec]);
  });

  test("are checked once for the stack", () => {
    const stack = newStack({ labels: { team: "the shop" } });
    new Redis(stack, "a");
    new Redis(stack, "b");
    expect(errorsOf(stack)).toEqual([expect.stringMatching(/^\[test\] labels.team: "the shop" is not a valid label/)]);
    expect(() => newStack({ labels: ["team"] as any })).toThrow("labels: a list is not a map");
  });
});
