import type { TerraformStack } from "cdktf";
import { type Fields, hasDeferred } from "../../core/basics/values";
import { findKind } from "../../core/platform/catalogue";
import { type Field, fieldOf, mapFields } from "../../core/platform/schema/field";
import { TYPE_NAMES } from "../../core/platform/check/types";
import { Concatenation, Converted, Expression } from "../terraform/expression";
import { Unsendable } from "../terraform/tokens";
import { isTextVariable } from "../terraform/variables";

const TAKES_TEXT: readonly Field["type"][] = ["string", "quantity", "intOrString"];

/** Converts or refuses text tokens in fields of other types. The API would store the text, and the chart would fail. */
export function withTokensTyped(
  manifest: Fields,
  stack: TerraformStack,
  kind = findKind(String(manifest.kind)),
): Fields {
  if (!kind || !hasDeferred(manifest.spec)) return manifest;
  const spec = mapFields(fieldOf(kind.schema), manifest.spec, ({ type }, value) => typed(value, type, stack));
  return { ...manifest, spec };
}

function typed(value: unknown, type: Field["type"], stack: TerraformStack): unknown {
  if (TAKES_TEXT.includes(type)) return value;
  const takes = `the field takes ${TYPE_NAMES[type]}`;
  if (value instanceof Concatenation)
    return new Unsendable(`is text with a token in it, but ${takes}; pass the token by itself`);
  // Only `override` can put a Secret where a map or a list belongs, as `import` does for an object that has one there.
  if (!(value instanceof Expression) || (type !== "integer" && type !== "boolean")) return value;
  if (value.variable !== undefined) {
    return new Unsendable(
      `is a Secret.variable, which is text, but ${takes}; pass a TerraformVariable of that type with sensitive: true`,
    );
  }
  const mayBeText = value.isSecret || isTextVariable(value.code, stack);
  return mayBeText ? new Converted(value, type === "integer" ? "tonumber" : "tobool") : value;
}
