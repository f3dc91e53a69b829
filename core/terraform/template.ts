import { bodyJson, parseBodyJson } from "../yaml/body-json";
import { Unknown } from "../platform/spec";
import { childOf, type Fields, forEachLeaf, isFields, isList, mapValues, type Path } from "../basics/values";
import { parseYaml } from "../yaml/parse";
import { fillTemplate } from "./expressions";

/** A value that Terraform will know only during the deploy. */
export const UNKNOWN = new Unknown();

/** Stands in a body's text for a value that is not known. */
export const GAP = "cdktf-devspace:unknown-value";

/**
 * Reads a manifest from the Terraform template of its `yaml_body`. A plan hides the whole body if one value is unknown.
 * This keeps every literal value, and the values of `variables`.
 */
export function readTemplate(template: string, file: string, variables: Fields = {}): unknown {
  const text = fillTemplate(template, (expression, isInString) => {
    const variable = /^jsonencode\(var\.([\w-]+)\)$/.exec(expression)?.[1];
    return isInString ? GAP : bodyJson((variable === undefined ? undefined : childOf(variables, variable)) ?? GAP);
  });
  const manifest = parseYaml(text, file);
  return text === template ? manifest : withUnknowns(manifest);
}

/** The places in a template that Terraform computes, each with the words of its expressions. */
export function findComputedPlaces(template: string): { readonly path: Path; readonly references: string }[] {
  const text = fillTemplate(template, (expression, isInString) => {
    const gap = `${GAP} ${expression.replace(/[^\w.-]+/g, " ")} `;
    return isInString ? gap : bodyJson(gap);
  });
  const places: { path: Path; references: string }[] = [];
  if (text === template) return places;
  forEachLeaf(parseBodyJson(text), (leaf, path) => {
    if (typeof leaf === "string" && leaf.includes(GAP)) places.push({ path, references: leaf });
  });
  return places;
}

/** The value with `UNKNOWN` in place of each text that has a `GAP`. */
export function withUnknowns(value: unknown): unknown {
  if (typeof value === "string") return value.includes(GAP) ? UNKNOWN : value;
  if (isList(value)) return value.map(withUnknowns);
  return isFields(value) ? mapValues(value, withUnknowns) : value;
}

/** `after` with each unknown value replaced by its value in `before`, which is the best available guess. */
export function assumeUnchanged(after: unknown, before: unknown): unknown {
  if (after === UNKNOWN) return before ?? UNKNOWN;
  if (isList(after)) return after.map((item, index) => assumeUnchanged(item, childOf(before, index)));
  return isFields(after) ? mapValues(after, (child, key) => assumeUnchanged(child, childOf(before, key))) : after;
}
