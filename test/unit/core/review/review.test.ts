import { findKind, KINDS } from "../../../../core/platform/catalogue";
import { reachVerdict } from "../../../../core/guard/verdict";
import { review } from "../../../../core/review/review";
import { leavesOf } from "../../../../core/secrets/conceal";
import { UNKNOWN } from "../../../../core/terraform/template";
import { effectiveSpec } from "../../../../core/platform/spec";
import { factsOf } from "../../../support/facts";
import { risksOf } from "../../../support/review";
import { edit, live, STACK, version } from "./subjects";

const fieldsOf = (subject: any) => review(STACK, [subject]).changes.flatMap(({ fields }) => fields);
const topic = (name: unknown, partitions = 3) => ({ name, partitions, replicas: 3, config: {} });
const GIB = 2 ** 30;

describe("no change", () => {
  test.each([
    ["a respelled quantity", "Postgres", { resources: { cpu: 2 } }, { resources: { cpu: "2000m" }, size: "10240Mi" }],
    ["a default written out", "Postgres", {}, { replicas: 2, users: {}, external: false }],
    ["a legacy preset", "Postgres", { resourcesPreset: "medium" }, { resourcesPreset: "c1.small" }],
    ["the order of topics", "Kafka", { topics: [topic("a"), topic("b")] }, { topics: [topic("b"), topic("a")] }],
  ])("%s", (_title, kind, before, after) => {
    const verdict = { findings: [], adopted: [], backedUp: [], unready: [] };
    const warnings = [`with no setting changed, the deploy still writes ${kind}/x`];
    expect(review(STACK, [edit(kind, before, after)], { verdict })).toMatchObject({
      hasChanges: false,
      risks: [],
      warnings,
    });
  });

  test.each(KINDS.map(({ kind }) => kind))("the defaults that the cloud fills into a %s", (kind) => {
    const sent = version(kind, {});
    const read = { ...effectiveSpec(findKind(kind)!, {}, "devspace"), fieldOfALaterRelease: true };
    const report = review(STACK, [{ key: `${kind}/x`, before: sent, after: sent, live: live(sent, read) }]);
    expect(report).toMatchObject({ hasChanges: false, risks: [] });
  });

  test("the defaults inside entries, and an empty secret", () => {
    const spec = { users: { a: { password: "p" } }, databases: { b: { roles: {} } } };
    const sent = version("Postgres", spec, { sensitiveFields: ["spec.users"] });
    const read = live(sent, effectiveSpec(findKind("Postgres")!, spec, "devspace"));
    expect(review(STACK, [{ key: "Postgres/x", before: sent, after: sent, live: read }]).hasChanges).toBe(false);
  });
});

test("a restore that has not been ended is named until the code ends it", () => {
  const sent = version("Postgres", {});
  const restored = live(sent, { bootstrap: { enabled: true, oldName: "postgres-x" } });
  const warningsOf = (after: typeof sent) =>
    review(STACK, [{ key: "Postgres/x", before: sent, after, live: restored }]).warnings;
  expect(warningsOf(sent)).toEqual([expect.stringMatching(/^until you end the restore .* Postgres\/x$/)]);
  expect(warningsOf(version("Postgres", { bootstrap: { enabled: false } }))).toEqual([]);
});

describe("fields", () => {
  test("a removed key shows the default that takes its place, and a new entry only what was written", () => {
    expect(fieldsOf(edit("Postgres", { replicas: 3 }, { databases: { a: { extensions: ["x"] } } }))).toEqual([
      { path: "spec.databases.a", after: { extensions: ["x"] } },
      { path: "spec.replicas", before: 3, after: 2 },
    ]);
  });

  test("the order of a machine's disks is a change", () => {
    const [a, b] = [{ name: "a" }, { name: "b" }];
    expect(fieldsOf(edit("VMInstance", { disks: [a, b] }, { disks: [b, a] }))).toEqual([
      { path: "spec.disks", before: ["a", "b"], after: ["b", "a"], reordered: true },
    ]);
  });

  test("text that only looks like a quantity is compared as text", () => {
    const labelled = (release: string) => version("Redis", {}, { metadata: { labels: { size: release } } });
    expect(fieldsOf({ key: "Redis/x", action: "update", before: labelled("1.10"), after: labelled("1.1") })).toEqual([
      { path: "metadata.labels.size", before: "1.10", after: "1.1" },
    ]);
  });
});

describe("risks", () => {
  const group = { minReplicas: 1, maxReplicas: 2, instanceType: "u1.medium", diskSize: "20Gi" };
  test.each([
    ["Postgres", {}, { storageClass: "fast" }, "ignored Postgres/x spec.storageClass"],
    [
      "VMDisk",
      { source: { image: { name: "a" } } },
      { source: { image: { name: "b" } } },
      "ignored VMDisk/x spec.source",
    ],
    [
      "Kafka",
      { topics: [topic("a"), topic("b")] },
      { topics: [topic("b", 1), topic("a")] },
      "ignored Kafka/x spec.topics[b].partitions",
    ],
    [
      "Kubernetes",
      { nodeGroups: { md0: group } },
      { nodeGroups: { md0: { ...group, instanceType: "u1.large" } } },
      "disrupts Kubernetes/x spec.nodeGroups.md0",
    ],
  ])("of an edit to a %s", (kind, before, after, risk) => {
    expect(risksOf(review(STACK, [edit(kind, before, after)]))).toEqual([expect.stringContaining(risk)]);
  });

  const tuned = (parameters: object) => ({ postgresql: { parameters } });
  test.each([
    ["Postgres", {}, tuned({ max_connections: 200, work_mem: "8MB" }), ["postgresql.parameters.max_connections"]],
    [
      "Postgres",
      tuned({ shared_buffers: "1GB" }),
      tuned({ max_connections: 100 }),
      ["postgresql.parameters.shared_buffers"],
    ],
    ["Redis", {}, { resourcesPreset: "c1.small" }, ["resourcesPreset"]],
    ["Kafka", {}, { zookeeper: { resources: { memory: "4Gi" } } }, ["zookeeper.resources"]],
    ["Redis", { resourcesPreset: "c1.small" }, { resources: { cpu: 1, memory: "1Gi" } }, []],
    ["OpenSearch", {}, { dashboards: { resourcesPreset: "c1.large" } }, []],
    ["TCPBalancer", {}, { httpAndHttps: { endpoints: ["10.0.0.1"] } }, ["httpAndHttps"]],
  ])("an edit disrupts a %s if it restarts it (%#)", (kind, before, after, paths) => {
    const expected = paths.map((path) => `disrupts ${kind}/x spec.${path}`);
    expect(risksOf(review(STACK, [edit(kind, before, after)]))).toEqual(expected);
  });

  test.each([
    ["StatefulSet", {}, 1],
    ["StatefulSet", { updateStrategy: { type: "OnDelete" } }, 0],
    ["Deployment", { strategy: { type: "Recreate" } }, 1],
    ["Deployment", {}, 0],
  ])("a new image disrupts a %s with %j only if a pod stops first", (kind, strategy, count) => {
    const [before, after] = ["web:1", "web:2"].map((image) => {
      const type = { apiVersion: "apps/v1", kind };
      const body = { ...type, spec: { ...strategy, template: { spec: { containers: [{ name: "web", image }] } } } };
      return { ...type, name: "x", body, sensitiveFields: [] };
    });
    const { risks } = review({ ...STACK, cluster: "main" }, [{ key: "x", action: "update", before, after }]);
    expect(risks.filter(({ risk }) => risk === "disrupts")).toHaveLength(count);
  });

  test("a new password names the bindings of that user, and one that leaves the code changes nothing", () => {
    const bindings = [
      { stack: "apps", name: "shop/db", service: "Postgres/x", user: "a" },
      { stack: "apps", name: "shop/other", service: "Postgres/x", user: "b" },
      { stack: "jobs", name: "postgres-x-credentials/a" },
      { stack: "apps", name: "shop/cache", service: "Redis/x" },
    ];
    const brokenBy = (kind: string, before: object, after: object) =>
      review({ ...STACK, bindings }, [edit(kind, before, after)]).risks.map((risk) =>
        risk.bindings?.map(({ name }) => name),
      );
    const withPassword = (password?: unknown) => ({ users: { a: { password }, b: {} } });
    for (const [old, password] of [
      ["old", "new"],
      [undefined, "new"],
      ["old", UNKNOWN],
    ]) {
      expect(brokenBy("Postgres", withPassword(old), withPassword(password))).toEqual([
        ["shop/db", "postgres-x-credentials/a"],
      ]);
    }
    expect(brokenBy("Postgres", withPassword("old"), withPassword())).toEqual([]);
    expect(brokenBy("Postgres", {}, withPassword("new"))).toEqual([]);
    expect(brokenBy("Redis", { authEnabled: false }, {})).toContainEqual(["shop/cache"]);
  });

  test("a new object can only expose", () => {
    const after = version("Postgres", { external: true, size: "1Gi", version: "v14" });
    expect(risksOf(review(STACK, [{ key: "Postgres/x", action: "create", after, live: null }]))).toEqual([
      "exposes Postgres/x spec.external",
    ]);
  });

  test("a topic that was added by hand is lost to the deploy, and the line keeps the earlier keys", () => {
    const sent = version("Kafka", { topics: [topic("a")] }, { isProtected: true });
    const subject = {
      key: "Kafka/x",
      before: sent,
      after: sent,
      live: live(sent, { topics: [topic("a"), topic("b")] }),
    };
    const props = { allowDestroy: ["Redis/old"], adopt: [subject.key] };
    const facts = factsOf({ props, code: { [subject.key]: sent.body.spec }, live: [subject.live] });
    const report = review(facts.code.stack, [subject], { verdict: reachVerdict(facts) });
    expect(report.allowDestroy).toBe('allowDestroy: ["Redis/old", "Kafka/x/topics/b"]');
    expect(report.drift[0].fields).toMatchObject([{ path: "spec.topics[b]", deploy: "reverts" }]);
  });

  test("an adoption is called one, and has a risk only if it changes the object", () => {
    const adopting = (replicas: number) => {
      const [after, read] = [version("Redis", { replicas }), live(version("Redis", {}), { replicas: 2 })];
      return review(STACK, [{ key: "Redis/x", action: "create", after, live: read, isAdopted: true }]);
    };
    expect(adopting(2)).toMatchObject({ changes: [{ action: "adopt" }], risks: [], hasChanges: true });
    expect(risksOf(adopting(3))).toContain("overwrites Redis/x");
  });

  test("an unknown value destroys nothing, and is warned of", () => {
    const report = review(STACK, [edit("Kafka", { topics: [topic("a")] }, { topics: [topic("a"), topic(UNKNOWN)] })]);
    expect(report.risks).toEqual([]);
    expect(report.warnings).toEqual([expect.stringContaining("known only after apply in Kafka/x")]);
  });

  test("replacing a protected object is refused, and no key helps", () => {
    const report = review(STACK, [{ ...edit("Postgres", {}, {}, { isProtected: true }), action: "replace" }]);
    expect(report).toMatchObject({ refused: true, allowDestroy: undefined, risks: [{ risk: "destroys" }] });
  });

  test.each(KINDS.map(({ kind }) => kind))("a live %s of any shape gets a report", (kind) => {
    const sent = version(kind, {});
    for (const wrong of [null, 7, "text", [null], { a: null }]) {
      const keys = Object.keys(effectiveSpec(findKind(kind)!, {}, "devspace"));
      const read = live(sent, Object.fromEntries(keys.map((key) => [key, wrong])));
      const report = review(STACK, [{ key: `${kind}/x`, action: "create", after: sent, live: read }]);
      expect(report.changes).toMatchObject([{ object: `${kind}/x` }]);
    }
  });
});

describe("secrets", () => {
  test("a changed one is a change with no value, and an unchanged one is none", () => {
    const users = (a: string) => ({ users: { a: { password: a }, b: { password: "same" } } });
    expect(fieldsOf(edit("Postgres", users("old"), users("new")))).toEqual([
      { path: "spec.users.a.password", before: "(secret)", after: "(secret)" },
    ]);
  });

  test("a mask on either side covers both, and the risk is still seen", () => {
    const before = version("VirtualMachine", { cloudInit: "old-text" }, { sensitiveFields: ["spec.cloudInit"] });
    const report = review(STACK, [{ ...edit("VirtualMachine", {}, { cloudInit: "new-text" }), before }]);
    expect(risksOf(report)).toEqual(["ignored VirtualMachine/x spec.cloudInit"]);
    expect(JSON.stringify(report)).not.toContain("-text");
  });

  test("a risk does not quote one", () => {
    const masked = { sensitiveFields: ["spec.storageClass"] };
    const report = review(STACK, [
      edit("Postgres", { storageClass: "old-text" }, { storageClass: "new-text" }, masked),
    ]);
    expect(report.risks).toHaveLength(1);
    expect(JSON.stringify(report)).not.toContain("-text");
  });

  test("a mask on a whole list hides only what could be the secret", () => {
    const topics = (partitions: number, key: string) => ({ topics: [{ ...topic("a", partitions), config: { key } }] });
    expect(fieldsOf(edit("Kafka", topics(3, "old"), topics(6, "new"), { sensitiveFields: ["spec.topics"] }))).toEqual([
      { path: "spec.topics[a].config.key", before: "(hidden)", after: "(hidden)" },
      { path: "spec.topics[a].partitions", before: 3, after: 6 },
    ]);
  });

  test("beside one, an annotation shows if the code spells it out there", () => {
    const literals = leavesOf({ metadata: { annotations: { team: "payments" } } });
    const masked = { sensitiveFields: ["metadata.annotations"], literals };
    const annotations = { team: "payments", hook: "payments", "cdktf-devspace/revision-1": "" };
    const after = version("Redis", {}, { ...masked, metadata: { annotations } });
    expect(fieldsOf({ ...edit("Redis", {}, {}), after })).toEqual([
      { path: "metadata.annotations.hook", after: "(hidden)" },
      { path: "metadata.annotations.team", after: "payments" },
    ]);
  });

  test.each([
    ["VirtualMachine", { cloudInit: "password: by-hand" }],
    ["Postgres", { users: [{ password: "by-hand" }] }],
    ["Postgres", { users: { a: { password: { nested: "by-hand" } } } }],
    ["Postgres", { storageClass: "a copy of by-hand-variable" }],
  ])("what was put into a live %s by hand stays out of the drift: %j", (kind, spec) => {
    const sent = version(kind, {});
    const subject = { key: `${kind}/x`, before: sent, after: sent, live: live(sent, spec) };
    const report = review(STACK, [subject], { secretVariables: ["by-hand-variable"] });
    expect(report.drift).toHaveLength(1);
    expect(JSON.stringify(report)).not.toContain("by-hand");
  });
});

describe("the estimate", () => {
  const grown = [edit("Postgres", { replicas: 2 }, { replicas: 3, resourcesPreset: "t1.micro" })];
  const quota = (used: string) => ({
    spec: { hard: { "requests.storage": "100Gi" } },
    status: { used: { "requests.storage": used } },
  });

  test("is the difference of the footprints", () => {
    const change = review(STACK, grown).estimate.map(({ resource, before, after }) => [resource, after - before]);
    expect(change).toEqual([
      ["cpu", 0.5],
      ["memory", GIB / 4],
      ["storage", 10 * GIB],
    ]);
  });

  test("keeps the size of a volume that cannot follow the edit", () => {
    const storage = (kind: string, before: object, after: object) => {
      const [, , estimate] = review(STACK, [edit(kind, before, after)]).estimate;
      return (estimate.after - estimate.before) / GIB;
    };
    expect(storage("Postgres", { size: "10Gi" }, { size: "5Gi" })).toBe(0);
    expect(storage("Postgres", { size: "10Gi", replicas: 2 }, { size: "5Gi", replicas: 3 })).toBe(10);
    expect(storage("VMDisk", { storage: "20Gi" }, { storage: "5Gi" })).toBe(0);
  });

  test("warns only past the quota", () => {
    expect(review(STACK, grown, { quota: quota("90Gi") }).warnings).toEqual([]);
    expect(review(STACK, grown, { quota: quota("91Gi") }).warnings).toEqual([
      expect.stringContaining("about 101Gi of storage, over its quota of 100Gi"),
    ]);
  });
});

describe("in a managed cluster", () => {
  const object = (kind: string, content: object) => {
    const body = { apiVersion: "v1", kind, metadata: { name: "x" }, ...content };
    return { apiVersion: "v1", kind, name: "x", body, sensitiveFields: [] };
  };
  const edited = (kind: string, before: object, after: object) =>
    review({ ...STACK, cluster: "main" }, [
      { key: `${kind}/x`, action: "update", before: object(kind, before), after: object(kind, after) },
    ]);

  test("a Secret's data never shows, and is the same as text or base64", () => {
    const { changes } = edited("Secret", { stringData: { a: "one", b: "two" } }, { data: { a: "b25l", b: "bmV3" } });
    expect(changes[0].fields).toEqual([{ path: "data.b", before: "(secret)", after: "(secret)" }]);
  });

  test("a load balancer exposes, and a claim does not shrink", () => {
    expect(risksOf(edited("Service", { spec: {} }, { spec: { type: "LoadBalancer" } }))).toEqual([
      "exposes Service/x spec.type",
    ]);
    const claim = (storage: string) => ({ spec: { resources: { requests: { storage } } } });
    expect(edited("PersistentVolumeClaim", claim("1Gi"), claim("1024Mi")).hasChanges).toBe(false);
    expect(edited("PersistentVolumeClaim", claim("2Gi"), claim("1Gi")).risks).toMatchObject([{ risk: "ignored" }]);
  });
});
