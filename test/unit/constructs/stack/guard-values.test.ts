import { resource } from "@cdktf/provider-null";
import { Fn, TerraformLocal, TerraformVariable } from "cdktf";
import fc from "fast-check";
import { Postgres, Redis } from "../../../../constructs";
import { fillTemplate, findExpressions } from "../../../../core/terraform/expressions";
import { errorsOf, newStack, synthesized } from "../../../support/synth";

test("each step is given the values that Terraform knows by then", () => {
  const stack = newStack();
  const early = new TerraformLocal(stack, "early", new TerraformVariable(stack, "size", {}).stringValue);
  const late = new TerraformLocal(stack, "late", new resource.Resource(stack, "setup").id);
  const labels = { cache: new Redis(stack, "cache").resource.uid };
  new Postgres(stack, "db", {
    size: early.asString,
    storageClass: late.asString,
    labels,
    annotations: { at: Fn.timestamp() },
  });
  const { locals } = synthesized(stack);
  const given = (step: string) => JSON.stringify(locals[`devspace_guard_${step}_values`]);
  const sources = (step: string) => [...new Set(given(step).match(/local\.\w+|timestamp|kubectl_manifest/g))].sort();
  expect(["check", "gate", "ready"].map(sources)).toEqual([
    ["local.early"],
    ["local.late", "timestamp"],
    expect.arrayContaining(["kubectl_manifest"]),
  ]);
});

test("a value that the rules need cannot come from an object of the same stack", () => {
  const stack = newStack();
  new Postgres(stack, "db", { size: new Redis(stack, "cache").resource.uid });
  expect(errorsOf(stack)).toEqual([expect.stringContaining("[test/db] size: is computed from a kubectl resource")]);
});

test("a template is split at its expressions, whatever text and expressions it has", () => {
  const text = fc.string().map((value) => JSON.stringify(value.replaceAll("$", "")));
  const { expression } = fc.letrec<{ expression: string }>((tie) => ({
    expression: fc.oneof(
      { maxDepth: 3 },
      fc.constant("var.a"),
      text,
      fc.constant('"$${"'),
      tie("expression").map((inner) => `{ key = ${inner} }`),
      tie("expression").map((inner) => `"}\${${inner}}{"`),
    ),
  }));
  fc.assert(
    fc.property(fc.array(fc.tuple(text, expression, fc.boolean())), (parts) => {
      const join = (fill: (one: string, isQuoted: boolean) => string) =>
        parts
          .map(([plain, one, isQuoted]) =>
            isQuoted ? `${plain},"a${fill(one, true)}"` : `${plain},${fill(one, false)}`,
          )
          .join();
      const template = join((one) => `\${${one}}`);
      expect(findExpressions(template)).toEqual(parts.map(([, one]) => one));
      expect(fillTemplate(template, (_one, isQuoted) => String(isQuoted))).toBe(
        join((_one, isQuoted) => String(isQuoted)),
      );
    }),
    { seed: 22 },
  );
});
