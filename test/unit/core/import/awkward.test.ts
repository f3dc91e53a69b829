import { Token } from "cdktf";
import fc from "fast-check";
import { manifestsOf } from "../../../../constructs";
import { formatTypeScript } from "../../../../core/import/format";
import { bodyJson } from "../../../../core/yaml/body-json";
import { stringLiteral } from "../../../../core/import/syntax";
import { PLATFORMS } from "../../../../core/platform/releases";
import { effectiveSpec } from "../../../../core/platform/spec";
import { forEachLeaf, type Path, withValueAt } from "../../../../core/basics/values";
import { sendableText } from "../../../support/awkward-text";
import { examplesOn } from "../../../support/examples";
import { newStack } from "../../../support/synth";
import { defineOf, live, roundTrip } from "./generated";

const RUNS = 40;

// Real tokens of this process, so that cdktf would resolve them.
const other = { creationStack: [], resolve: () => "resolved" };
const TOKENS = [Token.asString(other), Token.asList(other)[0], String(Token.asNumber(other))];
const IN_SOURCE_CODE = ["*/", "// ", "@ts-nocheck", "\u2029", "\u202e", "[0]", "password: x"];
const fragment = fc.constantFrom(...TOKENS, ...Object.keys(Token.asAnyMap(other)), ...IN_SOURCE_CODE);
const text = fc.array(fc.oneof(fragment, sendableText), { minLength: 1, maxLength: 2 }).map((parts) => parts.join(""));

function dataOf(leaf: fc.Arbitrary<unknown>, key: fc.Arbitrary<string>) {
  const number = fc.oneof(fc.integer(), fc.constantFrom(0.5, 1e21, 1e-7));
  return fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(leaf, number, fc.constantFrom(true, null)),
      fc.array(tie("data"), { maxLength: 4 }),
      fc.array(fc.tuple(key, tie("data")), { maxLength: 4 }).map(Object.fromEntries),
    ),
  })).data;
}

test("any text survives in values, keys, annotations and comments", () => {
  fc.assert(
    fc.property(dataOf(text, text), text, text, (data, key, note) => {
      const objects = [
        live("Kubernetes", "typed", { addons: { cilium: { valuesOverride: { [key]: data } } } }),
        live("Redis", "overridden", { [key]: data, resourcesPreset: `x${note}` }, { annotations: { note } }),
        live("Unheard", "untyped", { [key]: data }),
      ];
      const { code, sent } = roundTrip(objects);
      expect(code).not.toMatch(/[^\P{C}\n]|[\u2028\u2029]/u);
      expect(bodyJson(Object.values(sent).map(({ spec }) => spec))).toBe(bodyJson(objects.map(({ spec }) => spec)));
      expect(sent["Redis/overridden"].metadata.annotations).toEqual({ note });
    }),
    { seed: 6, numRuns: RUNS },
  );
});

test("a string literal is exact, also for what no manifest can carry", () => {
  const unit = fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code));
  fc.assert(
    fc.property(fc.string({ unit: fc.oneof(unit, fc.constantFrom("\\", '"', "'", "\ud83d", "\x85")) }), (any) => {
      expect(new Function(`return ${Buffer.from(stringLiteral(any))}`)()).toBe(any);
    }),
    { seed: 6 },
  );
});

test("an object with any value in any field synthesizes, and keeps its effective spec", () => {
  const cases = PLATFORMS.flatMap((platform) =>
    examplesOn(platform).map((example) => {
      const paths: Path[] = [];
      forEachLeaf(effectiveSpec(example.kind, example.spec, platform), (_, leaf) =>
        leaf.forEach((_, depth) => paths.push(leaf.slice(0, depth + 1))),
      );
      const reachable = paths.filter((at) => at.every((key) => typeof key === "string" || key === 0));
      return fc.tuple(fc.constant({ platform, ...example }), fc.constantFrom(...reachable));
    }),
  );
  const value = dataOf(fc.constantFrom("", "x", "1.33", "10Gi", 0, 3), fc.constantFrom("name", "a", "enabled"));
  fc.assert(
    fc.property(fc.oneof(...cases), value, ([{ platform, kind, name, spec }, at], replacement) => {
      const changed: any = withValueAt(spec, at, replacement);
      const { sent } = roundTrip([live(kind.kind, name, changed)], { platform });
      const effective = (of: any) => bodyJson(effectiveSpec(kind, of, platform));
      expect(effective(sent[`${kind.kind}/${name}`].spec)).toBe(effective(changed));
    }),
    { seed: 6, numRuns: RUNS * 3 },
  );
});

test("laying the code out changes no value", async () => {
  const objects = fc.array(dataOf(text, text), { maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(objects, async (values) => {
      const { code } = roundTrip(values.map((data, index) => live("Unheard", `n${index}`, { data })));
      const manifests = (source: string) => {
        const stack = newStack();
        defineOf(source)(stack);
        return manifestsOf(stack);
      };
      expect(manifests(await formatTypeScript(code))).toEqual(manifests(code));
    }),
    { seed: 6, numRuns: RUNS },
  );
});
