import { Lazy, TerraformVariable } from "cdktf";
import { Harbor, Kubernetes, Manifests, manifestsOf, type Policy, Postgres, Redis } from "../../../../constructs";
import { Secret, TenantObject, VirtualMachine, VPN } from "../../../../constructs";
import { errorsOf, newStack, synthesized } from "../../../support/synth";

const GI = 2 ** 30;

const replicas = (least: number): Policy => ({
  id: "replicated",
  checkObject: (o) => (o.kind === "Postgres" && o.spec.replicas < least ? `has ${o.spec.replicas}` : undefined),
});
const budget: Policy = {
  id: "budget",
  checkStack: ({ objects, size }) => (size.storage > 30 * GI ? `${objects.length}: ${size.storage / GI}Gi` : undefined),
};

const stackWith = (...policies: Policy[]) => newStack({ policies });
const failuresOf = (stack: ReturnType<typeof newStack>) =>
  errorsOf(stack).map((line) => line.replace(/ \(to accept.*/, ""));
const exemptionsOf = (stack: ReturnType<typeof newStack>) =>
  Object.values(synthesized(stack).resource.terraform_data.devspace_exempt.for_each);

test("a field that is not set is judged by the platform's default", () => {
  const [lenient, strict] = [stackWith(replicas(2)), stackWith(replicas(3))];
  for (const stack of [lenient, strict]) new Postgres(stack, "db");
  expect(errorsOf(lenient)).toEqual([]);
  expect(errorsOf(strict)).toEqual([
    '[test/db] policy "replicated": has 2 (to accept this: exempt("replicated", reason))',
  ]);
  expect(() => manifestsOf(strict)).toThrow('policy "replicated": has 2');
});

test("there is no way round, and every failure is reported with the other problems", () => {
  const stack = stackWith(replicas(2), budget);
  const spec = { replicas: 1 };
  new Postgres(stack, "a", { replicas: 3 }).override("replicas", 1);
  new TenantObject(stack, "b", { kind: "Postgres", spec });
  const apiVersion = "apps.cozystack.io/v1alpha1";
  new Manifests(stack, "raw", { objects: [{ apiVersion, kind: "Postgres", metadata: { name: "c" }, spec }] });
  new Postgres(stack, "d", { replicas: Lazy.numberValue({ produce: () => 1 }), version: "9" as any });
  expect(failuresOf(stack)).toEqual([
    ...["a", "b", "raw/Postgres-c", "d"].map((id) => `[test/${id}] policy "replicated": has 1`),
    '[test] policy "budget": 4: 40Gi',
    expect.stringContaining("[test/d] version: "),
  ]);
});

describe("a value that is known only at apply", () => {
  const variable = (stack: ReturnType<typeof newStack>) => new TerraformVariable(stack, "n", {});
  const UNKNOWN = "cannot be checked, since spec.replicas of Postgres/db is known only at apply;";

  test.each([
    ["a token", (token: TerraformVariable) => token.numberValue],
    ["a secret", (token: TerraformVariable) => Secret.fromToken(token.stringValue)],
  ])("fails each policy that reads it: %s", (_name, replicasOf) => {
    const swallowing: Policy = {
      id: "swallowing",
      checkObject: (o) => {
        try {
          JSON.stringify(o.spec);
        } catch {
          return undefined;
        }
        return undefined;
      },
    };
    const stack = stackWith(replicas(2), budget, swallowing);
    new Postgres(stack, "db", { replicas: replicasOf(variable(stack)) });
    expect(errorsOf(stack)).toEqual(
      ['[test/db] policy "replicated"', '[test] policy "budget"', '[test/db] policy "swallowing"'].map((place) =>
        expect.stringContaining(`${place}: ${UNKNOWN}`),
      ),
    );
  });

  test("does not matter to a policy that does not read it", () => {
    const stack = stackWith(replicas(2), budget);
    new Postgres(stack, "db", {
      storageClass: variable(stack).stringValue,
      users: { a: { password: Secret.variable("a") } },
    });
    expect(errorsOf(stack)).toEqual([]);
  });

  test("so is the size of a kind without a model, until its object is exempt", () => {
    const stack = stackWith(budget);
    const novelty = new TenantObject(stack, "x", { kind: "Novelty" });
    expect(errorsOf(stack)).toEqual([expect.stringContaining("the size of Novelty/x cannot be estimated")]);
    novelty.exempt("budget", "it has no volume");
    expect(errorsOf(stack)).toEqual([]);
  });
});

test("isPublic knows the kinds that are public without `external`", () => {
  const seen: string[] = [];
  const stack = stackWith({ id: "seen", checkObject: (o) => void (o.isPublic && seen.push(o.name)) });
  new Redis(stack, "inside");
  new Redis(stack, "outside", { external: true });
  new Harbor(stack, "registry");
  new VPN(stack, "vpn");
  new Kubernetes(stack, "plain");
  new Kubernetes(stack, "site").override("addons.ingressNginx", { enabled: true, hosts: ["example.com"] });
  errorsOf(stack);
  expect([...new Set(seen)]).toEqual(["outside", "registry", "vpn", "site"]);
});

describe("an exemption", () => {
  test("covers its construct alone and one policy alone, and changes no manifest", () => {
    const stack = stackWith(replicas(3), budget);
    const [a, b] = [new Postgres(stack, "a"), new Postgres(stack, "b")];
    a.exempt("replicated", "a ${scratch} copy");
    expect(failuresOf(stack)).toEqual(['[test/b] policy "replicated": has 2', '[test] policy "budget": 2: 40Gi']);
    b.exempt("budget", "paid by another team");
    stack.exempt("replicated", "a preview");
    expect(exemptionsOf(stack)).toEqual([
      { object: "Postgres/a", policy: "replicated", reason: "a $${scratch} copy" },
      { object: "Postgres/b", policy: "budget", reason: "paid by another team" },
      { object: "the stack", policy: "replicated", reason: "a preview" },
    ]);
    const plain = newStack();
    for (const name of ["a", "b"]) new Postgres(plain, name);
    expect(synthesized(stack).resource.kubectl_manifest).toEqual(synthesized(plain).resource.kubectl_manifest);
  });

  test("covers each object of a construct that has several", () => {
    const stack = newStack({ platform: "1.6", policies: [{ id: "never", checkObject: () => "no" }] });
    new VirtualMachine(stack, "vm").exempt("never", "a test");
    const metadata = { name: "raw" };
    const objects = [{ apiVersion: "apps.cozystack.io/v1alpha1", kind: "Redis", metadata }];
    new Manifests(stack, "raw", { objects }).exempt("never", "a test");
    expect(exemptionsOf(stack).map(({ object }: any) => object)).toEqual(["Redis/raw", "VMDisk/vm", "VMInstance/vm"]);
  });

  test("needs a reason and a known id", () => {
    const stack = stackWith(replicas(2));
    const db = new Postgres(stack, "db");
    expect(() => (db as any).exempt("replicated")).toThrow("[test/db.exempt] reason: is required");
    expect(() => db.exempt("replicated", "")).toThrow("reason: ");
    expect(() => db.exempt("replicated", " ")).toThrow("is blank");
    db.exempt("replicate", "a typo");
    expect(errorsOf(stack)).toEqual([
      '[test/db] exempt: "replicate" is not the id of a policy of test; did you mean "replicated"?',
    ]);
  });
});

test.each([
  [() => false, "returned false"],
  [() => "", 'returned ""'],
  [() => Promise.resolve(undefined), "returned a promise"],
  [(o: any) => o.spec.no.such, "threw"],
  [(o: any) => void o.spec.backup.endpointCA.name.x.y, "threw"],
  [(o: any) => void Object.assign(o.spec, { replicas: 9 }), "threw"],
])("a faulty check does not pass: %s", (checkObject, message) => {
  const stack = stackWith({ id: "faulty", checkObject: checkObject as any });
  new Postgres(stack, "db");
  expect(errorsOf(stack)).toEqual([expect.stringContaining(`[test/db] policy "faulty": ${message}`)]);
});

test.each([
  [[{ id: "idle" }], 'policies[0]: "idle" checks nothing'],
  [[budget, budget], 'policies[1]: "budget" is also the id of an earlier policy'],
  [[{ id: "a", check: () => undefined }], "policies[0].check: "],
  [[{ id: "a", checkObject: "no" }], "policies[0].checkObject: the value is not a function"],
  [[{ ...budget, id: "a b" }], "is not an id"],
])("a malformed list is refused: %j", (policies, message) => {
  expect(() => stackWith(...(policies as any))).toThrow(message);
});
