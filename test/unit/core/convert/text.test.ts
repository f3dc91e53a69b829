import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { Document, isCollection, isPair, isScalar, visit } from "yaml";
import { Draft } from "../../../../core/convert/draft";
import { NEWEST } from "../../../../core/convert/target";
import { commentsIn } from "../../../../core/convert/text/layout";
import { Tree } from "../../../../core/convert/tree";
import { upgrade } from "../../../../core/convert/upgrade";
import { canonicalJson, forEachLeaf, type Path, withValueAt } from "../../../../core/basics/values";
import { readManifests } from "../../../../core/yaml/manifests";
import { app, convertText } from "./support";

const fixtures = readdirSync("test/fixtures/convert").map((name) =>
  readFileSync(`test/fixtures/convert/${name}`, "utf8"),
);
const HEAD = "apiVersion: apps.cozystack.io/v1alpha1\nmetadata: {name: a}\n";

test("only the changed words differ", () => {
  const text = (kind: string, preset: string) =>
    `# top\n---\nother:   {a:   1}\n---\n${HEAD}kind:  "${kind}"   # why\n\nspec:\n     size: >-\n        10Gi\n\n     # small\n     resourcesPreset: '${preset}'\n# end`;
  expect(convertText(text("MySQL", "small")).text).toBe(text("MariaDB", "t1.small"));
});

test("a moved field takes its comments and its block of text along", () => {
  const before =
    "apiVersion: karpenter.sh/v1alpha5\nkind: Provisioner\nspec:\n  # why\n  annotations: # all\n    a: |+\n      # text\n\n  weight: 1\n";
  expect(convertText(before).text).toContain(
    "spec:\n  template:\n    metadata:\n      # why\n      annotations: # all\n        a: |+\n          # text\n\n",
  );
});

test.each(fixtures)("fixture %# keeps every comment", (text) => {
  expect(commentsIn(convertText(text).text).sort()).toEqual(commentsIn(text).sort());
});

test("line endings stay", () => {
  const [text = ""] = fixtures;
  expect(convertText(text.replaceAll("\n", "\r\n")).text).toBe(convertText(text).text.replaceAll("\n", "\r\n"));
});

test.each([4, "\t", undefined])("JSON stays JSON, with indentation %j", (indent) => {
  const json = (...values: object[]) => values.map((value) => `${JSON.stringify(value, undefined, indent)}\n`).join("");
  const list = (kind: string) => ({ kind: "List", items: [app(kind, {})] });
  expect(convertText(json(list("MySQL"), app("MySQL", {}))).text).toBe(json(list("MariaDB"), app("MariaDB", {})));
});

test("an object that splits inside a List stays inside it", () => {
  const item = `- ${HEAD.replaceAll("\n", "\n  ")}kind: VirtualMachine\n`;
  const { text, manifests } = convertText(`kind: List\nitems:\n${item}- kind: Other # kept\n`);
  expect(manifests.map(({ kind }) => kind)).toEqual(["VMDisk", "VMInstance", "Other"]);
  expect(text).toMatch(/^kind: List\nitems:\n- apiVersion[^]*\n- kind: Other # kept\n$/);
  expect(text).not.toContain("---");
});

test("aliases stay where all their users change alike, and are written out where not", () => {
  const text = (second: string) =>
    `${HEAD}kind: Kafka\nspec:\n  kafka: {resourcesPreset: x}\n`.replace(
      " {resourcesPreset: x}",
      `\n    resourcesPreset: &p small\n  zookeeper:\n    ${second}: *p`,
    );
  expect(convertText(text("resourcesPreset")).text).toBe(text("resourcesPreset").replace("small", "t1.small"));
  const { spec, notes } = convertText(text("storageClass"));
  expect(spec).toEqual({ kafka: { resourcesPreset: "t1.small" }, zookeeper: { storageClass: "small" } });
  expect(notes.map(({ message }) => message)).toContainEqual(expect.stringContaining("aliases were expanded"));
});

test("a layout that cannot be kept still keeps values and comments, and is reported", () => {
  const { text, manifests, notes } = convertText(
    `${HEAD}kind: Tenant # odd\n? spec\n: isolated: true # small\n  etcd: true\n`,
  );
  expect(manifests).toEqual([app("Tenant", { etcd: true })]);
  expect(commentsIn(text)).toEqual(["# odd", "# small"]);
  expect(notes.map(({ message }) => message)).toContainEqual(expect.stringContaining("written afresh"));
});

test("in any layout and with any value anywhere, the text says what the rules made, keeps its comments and is final", () => {
  const objects = fixtures.flatMap((text) => readManifests(Buffer.from(text), "f")).map(({ manifest }) => manifest);
  const mutated = fc.constantFrom(...objects).chain((manifest) => {
    const paths: Path[] = [];
    forEachLeaf(manifest, (_leaf, path) => paths.push(path, path.slice(0, Math.max(1, path.length - 1))));
    const value = fc.oneof(
      fc.constantFrom(undefined, null, {}, [], "on", "a\n#b\n", "*a", true),
      fc.jsonValue({ maxDepth: 1 }),
    );
    return fc.tuple(fc.constantFrom(...paths), value).map(([path, other]) => withValueAt(manifest, path, other));
  });
  const layout = fc.record({
    indent: fc.integer({ min: 2, max: 5 }),
    indentSeq: fc.boolean(),
    lineWidth: fc.constantFrom(0, 30),
  });

  fc.assert(
    fc.property(mutated, layout, fc.infiniteStream(fc.nat(11)), (manifest, options, dice) => {
      const document = new Document(manifest, { version: "1.1", aliasDuplicateObjects: false });
      let comments = 0;
      visit(document, (key, node) => {
        const roll = dice.next().value;
        if (isPair(node) && isScalar(node.key) && roll < 3) node.key.commentBefore = ` above ${comments++}`;
        if (isScalar(node) && key !== "key" && roll < 3) node.comment = ` beside ${comments++}`;
        if (isCollection(node) && roll === 0) node.flow = true;
      });
      const before = document.toString({ ...options, directives: false });
      const drafts = readManifests(Buffer.from(before), "f").map((source) => new Draft(Tree.of(source.manifest), "f"));
      upgrade(drafts, NEWEST);

      const { text, manifests, notes } = convertText(before);
      expect(canonicalJson(manifests)).toBe(
        canonicalJson(drafts.flatMap((draft) => draft.withOffshoots).map((draft) => draft.manifest)),
      );
      expect(commentsIn(text).sort()).toEqual(commentsIn(before).sort());
      expect(notes.filter(({ path }) => path.length === 0)).toEqual([]);
      expect(convertText(text).text).toBe(text);
    }),
    { seed: 6, numRuns: 60 },
  );
});

test("HCL is called that, but not YAML that holds some", () => {
  const hcl = 'resource "kubectl_manifest" "a" {\n  yaml_body = file("a.yaml")\n}\n';
  expect(() => convertText(`# Pools\n\n${hcl}`)).toThrow(
    "f.yaml:3: this is Terraform's HCL, not YAML; copy each manifest",
  );
  const yaml = `data:\n  main.tf: |\n${hcl.replace(/^(?=.)/gm, "    ")}`;
  expect(convertText(yaml).text).toBe(yaml);
});
