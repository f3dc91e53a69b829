import { ownerMarks, releaseMarks } from "../../../../core/contract/owner";
import { definitionOf } from "../../../../core/kubernetes/definition";
import { workloadKey } from "../../../../core/contract/keys";
import { printRefusals } from "../../../../core/guard/printer";
import { judge } from "../../../../core/guard/rules";
import { Inventory } from "../../../../core/workload/inventory";
import { factsOf, US } from "../../../support/facts";
import { widget, widgetCrd } from "../../../support/workloads";

// The rest of the refusals are tested against a real cluster, in test/sandbox/.

const identity = { apiVersion: "example.com/v1", kind: "Widget", namespace: "ops", name: "gear" };
const key = workloadKey(identity);
const served = (isNamespaced: boolean) => new Map([[key, { ...identity, plural: "widgets", isNamespaced }]]);

/** The refusals of a stack that declares the widget, each with its code. */
function refusals({ live = new Map(), ...cluster }: any, props: object = {}, crds: any[] = [], namespaces = ["ops"]) {
  const facts = factsOf({});
  const objects = [{ ...identity, key, address: "kubectl_manifest.gear", isProtected: false, holdsData: false }];
  const definitions = crds.map((crd) => definitionOf(crd)!);
  const stack = { ...facts.code.stack, cluster: "main", canForget: false, objects, definitions, ...props };
  const existing = namespaces.map((name) => [`Namespace/${name}`, { metadata: { name } }] as const);
  const found = judge({
    code: { ...facts.code, stack, objects: objects.map((object) => ({ ...object, block: {}, manifest: {} })) },
    state: facts.state,
    live: {
      ...{ objects: new Map([...existing, ...live]), marked: new Map(), readiness: new Map() },
      cluster: { served: new Map(), inventory: new Inventory(new Map()), obstacles: [], ...cluster },
    },
  });
  return found.map((finding) => `${finding.code} ${printRefusals(stack.allowDestroy, [finding])}`);
}

function appliedAsBetaBy(manager: string) {
  const managedFields = [{ manager, operation: "Apply", apiVersion: "example.com/v1beta1" }];
  return new Map([
    [key, { ...widget("gear"), metadata: { name: "gear", managedFields, annotations: ownerMarks(US) } }],
  ]);
}

test("a kind that the cluster does not know yet passes", () => {
  expect(refusals({})).toEqual([]);
});

test("without removed blocks, a change of version needs a newer Terraform, unless the object was never ours", () => {
  expect(refusals({ live: appliedAsBetaBy("cdktf-devspace") })).toEqual([
    expect.stringContaining("Terraform 1.7 or later"),
  ]);
  expect(refusals({ live: appliedAsBetaBy("kubectl") })).toEqual([]);
});

test("a wrong guess of the scope is refused", () => {
  expect(refusals({ served: served(true) })).toEqual([]);
  expect(refusals({ served: served(false) })).toEqual([
    expect.stringContaining('clusterScoped: ["Widget.example.com"]'),
  ]);
});

test("a CRD is not released while an object of it is declared", () => {
  const allowDestroy = ["CustomResourceDefinition/widgets.example.com"];
  expect(refusals({ served: served(true) }, { allowDestroy })).toEqual([
    expect.stringContaining("would delete this object too"),
  ]);
});

test("a CRD keeps its scope", () => {
  const live = new Map([["CustomResourceDefinition/widgets.example.com", widgetCrd(["v1"], { scope: "Cluster" })]]);
  expect(refusals({ live }, {}, [widgetCrd()])).toEqual([expect.stringContaining("scope and kind cannot change")]);
});

describe("a claim in a namespace that allowDestroy lists", () => {
  const claimKey = "PersistentVolumeClaim/old/data";
  const claim = { apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name: "data", namespace: "old" } };
  const judged = (keys: string[], props = {}, annotations = {}) => {
    const old = { apiVersion: "v1", kind: "Namespace", metadata: { name: "old", annotations } };
    const cluster = { inventory: new Inventory(new Map([[claimKey, claim]])), live: new Map([["Namespace/old", old]]) };
    return refusals(cluster, { allowDestroy: ["Namespace/old", ...keys], ...props });
  };

  test("goes once it is listed too, or protection is off", () => {
    expect(judged([]).at(-1)).toContain(`allowDestroy: ["Namespace/old", "${claimKey}"]`);
    expect(judged([claimKey])).toEqual([]);
    expect(judged([], { protect: false })).toEqual([]);
  });

  test("is not released by a key that its namespace records as spent", () => {
    const marks = releaseMarks("Namespace/old", [claimKey]);
    expect(judged([claimKey], {}, marks)[0]).toContain("is spent");
    expect(judged([`${claimKey}#2`], {}, marks)).toEqual([]);
  });
});

test("a namespace must exist or be declared, and the API's refusal of a dry run stands", () => {
  expect(refusals({}, {}, [], [])).toEqual([expect.stringMatching(/^missing-namespace .*Namespace\/ops: /s)]);
  const obstacles = [{ write: { object: { key } }, reason: "the API refuses it: no size" }];
  expect(refusals({ obstacles })).toEqual([expect.stringMatching(/^api-refusal .*no size/s)]);
});
