import fc from "fast-check";
import YAML from "yaml";
import { quoted } from "../../../../constructs/terraform/text";
import { bodyJson, parseBodyJson } from "../../../../core/yaml/body-json";
import { appliedSpec } from "../../../../core/kubernetes/apply";
import { canonicalJson } from "../../../../core/basics/values";
import { sendableText } from "../../../support/awkward-text";

const seeded = { seed: 20261225, numRuns: 300 };

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    sendableText,
    fc.integer(),
    fc.boolean(),
    fc.constant(null),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(sendableText, tie("value"), { maxKeys: 3 }),
  ),
}));

test("a body is ASCII with nothing that cdktf or Terraform would expand, and reads back as the same value", () => {
  fc.assert(
    fc.property(value, (original) => {
      const body = bodyJson(original);
      expect(body).not.toMatch(/[^ -~]|[$%#&]\{|e\+298/);
      expect(canonicalJson(parseBodyJson(body))).toBe(canonicalJson(original));
      expect(canonicalJson(YAML.parse(body))).toBe(canonicalJson(original));
    }),
    seeded,
  );
});

test("the order of keys does not change a body", () => {
  expect(bodyJson({ b: 1, a: { d: 1, c: 2 } })).toBe(bodyJson({ a: { c: 2, d: 1 }, b: 1 }));
});

test("a quoted string has only Terraform's escapes", () => {
  expect(quoted('a"\\b\b${x}%{y}\n')).toBe('"a\\"\\\\b\\u0008$${x}%%{y}\\n"');
});

test("client-side apply replaces lists, and removes only the keys that it sent before", () => {
  const lastApplied = JSON.stringify({ spec: { ours: 1, map: { ours: 1 }, whole: { ours: 1 } } });
  const live = {
    ...{
      apiVersion: "v1",
      kind: "Any",
      metadata: { name: "a", annotations: { "kubectl.kubernetes.io/last-applied-configuration": lastApplied } },
    },
    spec: { ours: 1, theirs: 1, map: { ours: 1, theirs: 1 }, whole: { ours: 1, theirs: 1 }, list: [1, 2], nulled: 1 },
  };
  expect(appliedSpec(live, { map: {}, list: [1], nulled: null })).toEqual({ theirs: 1, map: { theirs: 1 }, list: [1] });
});
