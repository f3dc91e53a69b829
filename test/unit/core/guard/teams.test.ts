import { FIELD_MANAGER } from "../../../../core/contract/annotations";
import { ownerMarks } from "../../../../core/contract/owner";
import type { Facts } from "../../../../core/guard/facts";
import { judge } from "../../../../core/guard/rules";
import { apiVersionOf } from "../../../../core/platform/groups";
import { Inventory } from "../../../../core/workload/inventory";
import { factsOf, heldOf, type Situation, US } from "../../../support/facts";
import { claim, configMap, manifest, namespace, widget } from "../../../support/workloads";

const THEM = { project: "shop", stack: "prod", state: "shop/prod.tfstate" };
const THEIR_NAME = "stack prod of project shop (state shop/prod.tfstate)";

function liveOf(key: string, owner = US, spec: object = {}) {
  const [kind, name] = key.split("/");
  return manifest(apiVersionOf(kind), kind, name, { spec, metadata: { uid: key, annotations: ownerMarks(owner) } });
}

const linesOf = (facts: Facts) =>
  judge(facts).map(({ code, refused, object, message }) => `${code}${refused ? "!" : ""} ${object}: ${message}`);

/** What the rules say of removing an object with its key. */
function removing(key: string, { live = [], props, ...rest }: Situation = {}) {
  return linesOf(
    factsOf({ held: [key], live: [liveOf(key), ...live], props: { allowDestroy: [key], ...props }, ...rest }),
  );
}

describe("in the tenant", () => {
  test.each([
    ["Kafka/events", "TCPBalancer/a", { backends: ["kafka-events-kafka-bootstrap:9092"] }],
    ["Postgres/db", "Plan/a", { applicationRef: { kind: "Postgres", name: "db" } }],
    ["VMDisk/data", "VMInstance/a", { disks: [{ name: "data" }] }],
    ["Kubernetes/main", "KubernetesNodes/a", { cluster: "main" }],
  ])("the removal of %s names the stack whose %s uses it", (key, user, spec) => {
    expect(removing(key, { live: [liveOf(user, THEM, spec)] })).toEqual([
      `used-elsewhere ${key}: is deleted, and ${THEIR_NAME} uses it in ${user}`,
    ]);
  });

  test("a longer name, or the same name of another kind, is no use", () => {
    const spec = { host: "old-kafka-events-kafka-bootstrap", applicationRef: { kind: "Postgres", name: "events" } };
    expect(removing("Kafka/events", { live: [liveOf("Plan/a", THEM, spec)] })).toEqual([]);
  });

  test("a dropped database names the stacks that have the service's full name in a cluster", () => {
    const using = (host: string) => ({
      ...configMap("a", { host }),
      metadata: { name: "a", annotations: ownerMarks(THEM) },
    });
    const objects = new Map([
      ["ConfigMap/a/full", using("postgres-db-rw.tenant-acme.svc.cozy.local")],
      ["ConfigMap/a/short", using("postgres-db-rw")],
      ["ConfigMap/a/child", using("postgres-db-rw.tenant-acme-dev.svc")],
    ]);
    const facts = factsOf({
      ...{ code: { "Postgres/db": { databases: { shop: {} } } }, held: ["Postgres/db"] },
      live: [withLastApplied(liveOf("Postgres/db", US, { databases: { shop: {}, logs: {} } }))],
      tenant: { interiors: new Map([["Kubernetes/main", { objects }]]) },
    });
    expect(linesOf(facts)).toContain(
      `used-elsewhere Postgres/db: loses data, and ${THEIR_NAME} uses it in ConfigMap/a/full of Kubernetes/main`,
    );
  });

  test("a child tenant stays while another stack has objects in it", () => {
    const objects = new Map(["Redis/b", "Redis/a"].map((key) => [key, liveOf(key, THEM)]));
    expect(removing("Tenant/dev", { tenant: { interiors: new Map([["Tenant/dev", { objects }]]) } })).toEqual([
      `others-inside! Redis/a: belongs to ${THEIR_NAME}, and would be deleted with Tenant/dev, like its Redis/b`,
    ]);
  });

  test.each([
    [true, true, "!"],
    [true, false, ""],
    [false, true, ""],
  ])(
    "an unread cluster is reported, and refused only in an outage (%s) of a protected (%s) stack",
    (isOutage, protect, mark) => {
      const interiors = new Map([["Kubernetes/main", { objects: new Map(), failure: { reason: "why", isOutage } }]]);
      expect(removing("Kubernetes/main", { tenant: { interiors }, props: { protect } })).toEqual([
        `unread-contents${mark} Kubernetes/main: cannot be read (why), so other stacks may have objects in it`,
      ]);
    },
  );
});

function withLastApplied(live: any) {
  live.metadata.annotations["kubectl.kubernetes.io/last-applied-configuration"] = JSON.stringify({ spec: live.spec });
  return live;
}

describe("in a managed cluster", () => {
  const applied = (object: any, metadata: object = {}) => ({
    ...object,
    metadata: {
      ...{ ...object.metadata, uid: object.metadata.name, annotations: ownerMarks(US) },
      ...{ managedFields: [{ manager: FIELD_MANAGER }], ...metadata },
    },
  });

  function inCluster(objects: Record<string, any>, stack: object, { held = [], declared = [], unread = [] }: any) {
    const { code, state } = factsOf({});
    const live = new Map<string, any>(Object.entries(objects));
    const identify = (key: string) => ({
      key,
      apiVersion: objects[key].apiVersion,
      kind: objects[key].kind,
      name: "x",
    });
    return linesOf({
      code: {
        ...code,
        stack: { ...code.stack, cluster: "main", ...stack },
        objects: declared.map((key: string) => ({ ...identify(key), block: {}, manifest: {} })),
      },
      state: { ...state, objects: held.map((key: string) => heldOf(identify(key), live)) },
      live: {
        ...{ objects: live, marked: new Map(), readiness: new Map() },
        cluster: { served: new Map(), obstacles: [], inventory: new Inventory(live, unread) },
      },
    }).filter((line) => !line.startsWith("deleted-data"));
  }

  const ops = { "Namespace/ops": applied(namespace("ops")) };
  const allowDestroy = ["Namespace/ops"];

  test("a Namespace stays while an API that could have objects in it is down", () => {
    expect(inCluster(ops, { allowDestroy }, { held: allowDestroy, unread: ["example.com/v1"] })).toEqual([
      expect.stringContaining("unread-contents! Namespace/ops: cannot be read (example.com/v1 did not answer)"),
    ]);
  });

  test("a Namespace stays while forget lists something in it", () => {
    const objects = { ...ops, "ConfigMap/ops/a": applied(configMap("a"), { namespace: "ops" }) };
    const ownership = { ...factsOf({}).code.stack.ownership, forget: ["ConfigMap/ops/a"] };
    expect(inCluster(objects, { allowDestroy, ownership }, { held: allowDestroy })).toEqual([
      "forgotten-inside! ConfigMap/ops/a: is listed in forget, but would be deleted with Namespace/ops",
    ]);
  });

  test("a key is refused for a declared object that owns a claim", () => {
    const key = "Widget.example.com/ops/a";
    const objects = {
      [key]: applied(widget("a")),
      "PersistentVolumeClaim/ops/b": applied(claim("b"), { ownerReferences: [{ uid: "a" }] }),
    };
    expect(inCluster(objects, { allowDestroy: [key] }, { held: [key], declared: [key] })).toEqual([
      expect.stringMatching(/^early-key! .*PersistentVolumeClaim\/ops\/b, which it owns$/),
    ]);
  });
});
