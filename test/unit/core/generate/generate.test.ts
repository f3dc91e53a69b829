import fs from "node:fs";
import path from "node:path";
import { TerraformVariable } from "cdktf";
import fc from "fast-check";
import ts from "typescript";
import * as library from "../../../../constructs";
import { generatedModule, isClassName } from "../../../../core/generate/module";
import { additionsIn, describeAddition } from "../../../../core/platform/cloud/additions";
import { readCloudField } from "../../../../core/platform/cloud/cloud-field";
import { parseCloudKind } from "../../../../core/platform/cloud/cloud-kind";
import { RELEASES } from "../../../../core/platform/releases";
import { definition, HOSTILE, NEWER_KAFKA, NEWER_POSTGRES, VALKEY } from "../../../support/cloud-definitions";
import { errorsOf, newStack, synthesized, warningsOf } from "../../../support/synth";
import { exportsOf } from "../import/generated";
import { readShared, sharedPath, testWithShared } from "../../../support/shared-files";

const additionsOf = (...definitions: object[]) => additionsIn(definitions.map((one) => parseCloudKind(one)!));
const moduleOf = (...definitions: object[]) => generatedModule(additionsOf(...definitions));
const generated = exportsOf(moduleOf(VALKEY, NEWER_POSTGRES, NEWER_KAFKA));

function stackWith(kind: string, props: object, name = "demo") {
  const stack = newStack();
  new generated[kind](stack, name, props);
  return stack;
}

test("only what the package lacks on every release is added, and no module of the platform", () => {
  expect(
    additionsOf(VALKEY, NEWER_POSTGRES, NEWER_KAFKA, definition("Etcd", "etcds", {})).flatMap(describeAddition),
  ).toEqual([
    "Valkey",
    "Postgres version: v19",
    "Postgres pooler",
    "Postgres users.*.superuser",
    "Kafka topics[].tiered",
  ]);
});

testWithShared("schemas").each(RELEASES)("release %s has nothing to add", (release) => {
  const files = fs.readdirSync(sharedPath(`schemas/${release}`));
  const definitions = files.map((file) =>
    definition(path.parse(file).name, "", readShared(`schemas/${release}/${file}`)),
  );
  expect(definitions.length).toBeGreaterThan(20);
  expect(additionsOf(...definitions).flatMap(describeAddition)).toEqual([]);
});

describe("a generated kind", () => {
  test("sends what is written, is protected and waited for, and says that no chart rule checks it", () => {
    const spec = { size: 5, ratio: 0.5, anything: [1], config: { a: { b: 1 } }, users: { api: { role: "write" } } };
    const stack = stackWith("Valkey", spec);
    expect(library.manifestsOf(stack)).toMatchObject([{ kind: "Valkey", metadata: { name: "demo" } }]);
    expect(library.manifestsOf(stack)[0].spec).toEqual(spec);
    expect(synthesized(stack)["//"].devspace.objects).toMatchObject([{ isProtected: true, wait: "devspace_ready" }]);
    expect(warningsOf(stack)).toContainEqual(expect.stringMatching(/Valkey is generated.+no chart rule/));
  });

  test.each([
    [{ replica: 3 }, 'replica: unknown field; did you mean "replicas"?'],
    [{ replicas: 0 }, "replicas: 0 is too small; use 1 or more"],
    [{ mode: "clustre" }, 'did you mean "cluster"?'],
    [{ size: "10GB" }, 'size: "10GB" does not have the form'],
    [{ ratio: 1.5 }, "ratio: 1.5 is not a number in the field's range"],
    [{ users: { api: {} } }, "users.api.role: is required"],
    [{ name: "a".repeat(47) }, "the API allows at most 46"],
  ])("refuses %j", (props, message) => {
    expect(errorsOf(stackWith("Valkey", props))).toEqual([expect.stringContaining(message)]);
  });

  test("shows its defaults to policies, and can be referred to", () => {
    const checkObject = ({ spec }: any) => `has ${spec.replicas} replicas`;
    const stack = newStack({ policies: [{ id: "count", checkObject }] });
    new generated.Valkey(stack, "demo");
    expect(generated.Valkey.existing(stack, "other").key).toBe("Valkey/other");
    expect(errorsOf(stack)).toEqual([expect.stringContaining("has 2 replicas")]);
  });

  test("masks a Secret, and converts a variable of text to the field's type", () => {
    const stack = newStack();
    const replicas = new TerraformVariable(stack, "count_text", { type: "string" }).numberValue;
    const users = { api: { role: "read", password: library.Secret.variable("password") } };
    new generated.Valkey(stack, "demo", { replicas, users });
    expect(synthesized(stack).resource.kubectl_manifest.valkey_demo).toMatchObject({
      sensitive_fields: expect.arrayContaining(["spec.users.api.password"]),
      yaml_body: expect.stringContaining("tonumber(var.count_text)"),
    });
  });
});

describe("a kind with added fields", () => {
  const spec = { version: "v19", pooler: { size: 2 }, users: { api: { superuser: true } } };

  test("sends them beside the package's own, and names each as unchecked", () => {
    const stack = stackWith("Postgres", spec);
    expect(stack.node.findChild("demo")).toBeInstanceOf(library.Postgres);
    expect(library.manifestsOf(stack)[0].spec).toEqual(spec);
    const places = warningsOf(stack).flatMap((warning) => /(\S+): is checked only/.exec(warning)?.[1] ?? []);
    expect(places).toEqual(["version", "pooler", "users.api.superuser"]);
    expect(warningsOf(stack).join()).not.toContain("unpinned-version");
  });

  test("still completes the package's fields", () => {
    const stack = stackWith("Kafka", { topics: [{ name: "a", partitions: 1, replicas: 3, tiered: true }] });
    expect(library.manifestsOf(stack)[0].spec).toEqual({
      topics: [{ name: "a", partitions: 1, replicas: 3, tiered: true, config: {} }],
    });
  });

  test.each([
    [{ pooler: {} }, "pooler.size: is required"],
    [{ users: { api: { superuser: "yes" } } }, 'users.api.superuser: "yes" is not true or false'],
    [{ version: "v20" }, 'version: "v20" is not an allowed value'],
    [{ databases: { shop: { roles: { admin: ["nobody"] } } } }, "databases.shop.roles.admin[0]"],
  ])("refuses %j", (props, message) => {
    expect(errorsOf(stackWith("Postgres", { ...spec, ...props }))).toEqual([expect.stringContaining(message)]);
  });

  test("leaves a field to the package's rules once the package has it", () => {
    class Older extends library.Redis {
      constructor(stack: library.TenantStack) {
        super(stack, "demo", { size: "1" });
        this.addCloudFields({ type: "object", fields: { size: { type: "string" } } });
      }
    }
    expect(errorsOf(new Older(newStack()).stack)).toEqual([expect.stringContaining("usable size")]);
  });
});

test("a module with no class still exports the package", () => {
  expect(exportsOf(moduleOf()).Postgres).toBe(library.Postgres);
});

test("the cloud's text stays in comments and strings", () => {
  const tokensOf = (text: string) => {
    const properties = { [`k-${text}`]: { type: "string", description: `d${text}`, default: text, enum: [text] } };
    const source = moduleOf(definition("Thing", text, { properties }));
    const file = ts.createSourceFile("a.ts", source, ts.ScriptTarget.Latest, true);
    const kinds: string[] = [];
    const visit = (node: ts.Node) => {
      kinds.push(ts.SyntaxKind[node.kind], ...ts.getJSDocTags(node).map(({ tagName }) => `@${tagName.text}`));
      node.forEachChild(visit);
    };
    visit(file);
    return [kinds, (file as any).parseDiagnostics.length, (file as any).commentDirectives];
  };
  const pieces = fc.constantFrom(
    ...["*/", "/*", "*", "/", "\n", "\u2028", " @ts-ignore", "\\", '"', "'", "`", HOSTILE],
  );
  const text = fc.array(fc.oneof(pieces, fc.string({ unit: "binary" }))).map((parts) => parts.join(""));
  const harmless = tokensOf("a");
  fc.assert(
    fc.property(text, (hostile) => void expect(tokensOf(hostile)).toEqual(harmless)),
    { seed: 3, numRuns: 150 },
  );
});

test("any JSON can be read as a schema, however deep", () => {
  const deep = Array.from({ length: 5000 }).reduce((items) => ({ type: "array", items }), {});
  expect(JSON.stringify(readCloudField(deep)).length).toBeLessThan(1000);
  const key = fc.constantFrom("type", "properties", "items", "additionalProperties", "enum", "required", "pattern");
  const property = fc.property(fc.object({ key, maxDepth: 3 }), (schema) => {
    expect(new (exportsOf(moduleOf(definition("Thing", "things", schema))).Thing)(newStack(), "a").kind).toBe("Thing");
  });
  fc.assert(property, { seed: 5, numRuns: 40 });
});

test.each(["Object", "lower", "A-B", "A {}"])("%s is no class name", (kind) => expect(isClassName(kind)).toBe(false));
