import fc from "fast-check";
import { bodyJson } from "../../../../core/yaml/body-json";
import { readTemplate, UNKNOWN } from "../../../../core/terraform/template";

test("any text beside an expression is read back as it was", () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom("${", "}", '"', "\\", "$"), fc.string({ unit: "grapheme" })),
  });
  fc.assert(
    fc.property(text, text, (before, value) => {
      const template = bodyJson({ a: before, b: UNKNOWN, c: [before] }, () => "${jsonencode(var.x)}");
      expect(readTemplate(template, "body")).toEqual({ a: before, b: UNKNOWN, c: [before] });
      expect(readTemplate(template, "body", { x: value })).toEqual({ a: before, b: value, c: [before] });
    }),
    { seed: 5, numRuns: 100 },
  );
});

test.each([
  '${jsonencode({ a = "}" })}',
  '${jsonencode("\\"}${lookup({}, "}", "$${")}")}',
  '"db-${trimsuffix(trimprefix(jsonencode(tostring(a.b.id)), "\\""), "\\"")}"',
])("%s is one unknown value", (expression) => {
  expect(readTemplate(`{"a":${expression},"b":1}`, "body")).toEqual({ a: UNKNOWN, b: 1 });
});
