import { bodyJson, parseBodyJson } from "../yaml/body-json";
import { Unknown } from "../platform/spec";
import { childOf, type Fields, forEachLeaf, isFields, isList, mapValues, type Path } from "../basics/values";
import { parseYaml } from "../yaml/parse";

/** A value that Terraform will know only during the deploy. */
export const UNKNOWN = new Unknown();

const GAP = "cdktf-devspace:unknown-value";

/**
 * Reads a manifest from the Terraform template of its `yaml_body`. A plan hides the whole body if one value is unknown.
 * This keeps every literal value, and the values of `variables`.
 */
export function readTemplate(template: string, file: string, variables: Fields = {}): unknown {
  const text = filled(template, (expression, isInString) => {
    const variable = /^jsonencode\(var\.([\w-]+)\)$/.exec(expression)?.[1];
    return isInString ? GAP : bodyJson((variable === undefined ? undefined : childOf(variables, variable)) ?? GAP);
  });
  const manifest = parseYaml(text, file);
  return text === template ? manifest : withUnknowns(manifest);
}

/** The places in a template that Terraform computes, each with the words of its expressions. */
export function findComputedPlaces(template: string): { readonly path: Path; readonly references: string }[] {
  const text = filled(template, (expression, isInString) => {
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

/** The template with each `${expression}` replaced. */
function filled(template: string, fill: (expression: string, isInString: boolean) => string): string {
  let text = "";
  let copied = 0;
  let isInString = false;
  const marks = /\\.|"|\$\{/gs;
  for (let mark = marks.exec(template); mark; mark = marks.exec(template)) {
    if (mark[0] === '"') isInString = !isInString;
    if (mark[0] !== "${") continue;
    const end = endOfExpression(template, marks.lastIndex);
    text += template.slice(copied, mark.index) + fill(template.slice(marks.lastIndex, end - 1), isInString);
    copied = marks.lastIndex = end;
  }
  return text + template.slice(copied);
}

/** The position after the brace that closes an expression, which may have braces and templates of its own. */
function endOfExpression(template: string, start: number): number {
  const open = ["{"];
  let at = start;
  while (open.length > 0 && at < template.length) {
    const char = template.charAt(at++);
    if (open.at(-1) !== '"') {
      if (char === "}") open.pop();
      else if (char === "{" || char === '"') open.push(char);
    } else if (char === '"') open.pop();
    else if (char === "\\") at++;
    else if (template.startsWith("$${", at - 1)) at += 2;
    else if (template.startsWith("${", at - 1)) open.push(template.charAt(at++));
  }
  return at;
}

function withUnknowns(value: unknown): unknown {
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
