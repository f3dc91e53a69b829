import { hookStepAddress } from "../../../../../core/contract/addresses";
import { fieldPaths, setAt, union } from "../../../../../core/kubernetes/field-set";
import { ACCEPTED, type Answer, answerIn } from "../../../../../core/workload/preflight/api-answers";
import { DryRun, type Verb } from "../../../../../core/workload/preflight/dry-run";
import { handoverOf } from "../../../../../core/workload/preflight/handover";
import { installationOf } from "../../../../../core/workload/preflight/installation";
import type { Write } from "../../../../../core/workload/preflight/writes";

function write(kind: string, name: string, rest: any = {}): Write {
  const identity = { apiVersion: "v1", kind, name, namespace: "ops", key: `${kind}/${name}` };
  const object = { ...identity, block: {}, body: "new", ...rest.object };
  const live = { ...identity, ...rest.object, metadata: { name, ...rest.metadata }, ...rest.live };
  return { held: { attributes: { yaml_body: "old" } }, manifest: { metadata: { name } }, ...rest, object, live };
}

const entry = (manager: string, ...keys: string[]) => ({
  ...{ manager, operation: manager === "cdktf-devspace" ? "Apply" : "Update", apiVersion: "v1" },
  fieldsV1: union(...keys.map((key) => setAt(key.split(".")))),
});

/** The outcome of the first write, to which the API gives these answers. */
async function outcome(writes: Write[], answers: Partial<Record<Verb, Answer>>) {
  const ask = (verb: Verb, manifest: object) =>
    Promise.resolve((manifest === writes[0].manifest && answers[verb]) || ACCEPTED);
  const [obstacle] = await new DryRun(writes, new Set(["ops"]), ask).obstacles();
  return obstacle && ("reason" in obstacle ? obstacle.reason : "replaced");
}

test.each<[string, object | undefined]>([
  [
    'error: Apply failed with 1 conflict: conflict with "helm" using v1: .data.a\nPlease review the fields above--',
    { type: "conflict", fields: [".data.a"] },
  ],
  [
    'error: Apply failed with 2 conflicts: conflicts with "a":\n- .data.a\n- .data.b\nPlease review the fields above--',
    { fields: [".data.a", ".data.b"] },
  ],
  ['The RoleBinding "a" is invalid: roleRef: Invalid value: x: cannot change roleRef', { type: "immutable" }],
  [
    'Warning: old\nThe Pod "a" is invalid: \n* spec.a: Required value\n* spec.b: Required value',
    { words: 'The Pod "a" is invalid: spec.a: Required value, spec.b: Required value' },
  ],
  ['Error from server (Invalid): admission webhook "a" denied the request: x is immutable', { type: "denied" }],
  ['Error from server (InternalError): failed calling webhook "a"', ACCEPTED],
  [
    'The Claim "a" is invalid: spec is immutable\n@@ -1,2 +1,2 @@\n {\n- "a"\n+ "b"\n',
    { words: 'The Claim "a" is invalid: spec is immutable' },
  ],
  ["Unable to connect to the server: EOF", undefined],
])("kubectl's %j is read", (output, answer) => {
  expect(answerIn(output)).toEqual(answer && expect.objectContaining(answer));
});

describe("a change that needs a replacement", () => {
  const immutable = { apply: { type: "immutable", words: "field is immutable" } } as const;

  test.each<[string, object]>([
    ["the object holds data", { object: { holdsData: true } }],
    ["a custom resource may hold data", { object: { apiVersion: "example.com/v1" } }],
    ["would lose its address", { live: { spec: { type: "LoadBalancer" } } }],
    ["this stack did not make the object", { held: undefined }],
    [
      "data that someone else has written",
      { live: { data: { a: "" } }, metadata: { managedFields: [entry("operator", "data.a")] } },
    ],
    ["known only after apply", { object: { body: undefined } }],
  ])("is refused where %s", async (reason, rest) => {
    expect(await outcome([write("Secret", "a", rest)], immutable)).toContain(reason);
  });

  test("is made only if the API would accept the new object", async () => {
    expect(await outcome([write("Secret", "a")], immutable)).toBe("replaced");
    const create = { type: "invalid", words: "no key" } as const;
    expect(await outcome([write("Secret", "a")], { ...immutable, create })).toBe("the API refuses it: no key");
  });
});

test("a denial stands, unless the same deploy may lift it", async () => {
  const denied = {
    apply: { type: "denied", words: 'pods "a" is forbidden: serviceaccount "runner" not found' },
  } as const;
  const beside = (other: Write) => outcome([write("Pod", "a"), other], denied);
  expect(await beside(write("ConfigMap", "other"))).toContain("is forbidden");
  expect(await beside(write("ResourceQuota", "limits", { object: { namespace: "elsewhere" } }))).toContain(
    "is forbidden",
  );
  expect(await beside(write("ServiceAccount", "runner"))).toBeUndefined();
  expect(await beside(write("ResourceQuota", "limits"))).toBeUndefined();
});

test("a conflict stands, unless the handover releases all its fields", async () => {
  const conflict = { apply: { type: "conflict", words: "conflict", fields: [".data.a", ".data.b"] } } as const;
  const releasing = (...released: string[]) => outcome([write("Secret", "a", { handover: { released } })], conflict);
  expect(await releasing(".data.a")).toContain("set forceConflicts: true");
  expect(await releasing(".data.a", ".data.b")).toBeUndefined();
});

describe("a handover", () => {
  const owners = (managedFields: object[], release?: string, data = {}) => {
    const annotations = { "meta.helm.sh/release-name": "shop", "meta.helm.sh/release-namespace": "ops" };
    const { object, live } = write("Secret", "a", {
      object: { release },
      live: { data },
      metadata: { annotations, managedFields },
    });
    return handoverOf(object, {}, live!)?.entries.map(
      ({ manager, fieldsV1 }) => `${manager} ${fieldPaths(fieldsV1!).join()}`,
    );
  };
  const shared = [entry("cdktf-devspace", "data.a"), entry("helm", "data.a", "data.b"), entry("operator", "data.a")];

  test("takes all of Helm's fields only for the same release, and never a controller's", () => {
    expect(owners(shared, "ops/shop")).toEqual(["cdktf-devspace .data.a,.data.b", "operator .data.a"]);
    expect(owners(shared)).toEqual(["cdktf-devspace .data.a", "helm .data.b", "operator .data.a"]);
    expect(owners([shared[0], shared[2]])).toBeUndefined();
  });

  test("takes a key that left stringData long ago, but not another manager's", () => {
    const entries = [entry("cdktf-devspace", "stringData.a"), entry("other", "stringData.b")];
    expect(owners(entries, undefined, { a: "", b: "", revoked: "" })).toEqual([
      "cdktf-devspace .stringData.a,.data.a,.data.revoked",
      "other .stringData.b",
    ]);
  });
});

test("a release is installed until its hooks have all run, and again after its objects were wiped", () => {
  const member = write("ConfigMap", "a", { object: { release: "ops/shop" } });
  const installation = (traits: object, markers: Record<string, string> = {}) => {
    const state = Object.entries(markers).map(
      ([step, id]) => [hookStepAddress(step as "begun", "ops/shop"), { triggers: { installation: id } }] as const,
    );
    return installationOf("ops/shop", [{ ...member, ...traits }], new Map(state));
  };
  const { id, event } = installation({ live: undefined, held: undefined });
  expect(event).toBe("install");
  expect(installation({}, { begun: id })).toEqual({ id, event: "install" });
  expect(installation({}, { begun: id, finished: id })).toEqual({ id, event: "upgrade" });
  expect(installation({ held: undefined }).event).toBe("upgrade");
  expect(installation({ live: undefined }, { begun: id, finished: id })).toEqual({
    id: expect.not.stringMatching(id),
    event: "install",
  });
});
