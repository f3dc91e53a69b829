import { bodyJson } from "../body-json";
import { Unknown } from "../spec";
import { childOf, type Fields, isFields, isList, mapValues } from "../values";
import { parseYaml } from "../yaml/parse";

/** A value that Terraform will know only during the deploy. */
export const UNKNOWN = new Unknown();

const GAP = "cdktf-devspace:unknown-value";

/**
 * A manifest from the Terraform template of its `yaml_body`. A plan gives nothing of a body in which one value is
 * unknown, where this gives all that the code spells out, and the values of `variables`.
 */
export function readTemplate(template: string, file: string, variables: Fields = {}): unknown {
  let text = "";
  let copied = 0;
  let isInString = false;
  const marks = /\\.|"|\$\{/gs;
  for (let mark = marks.exec(template); mark; mark = marks.exec(template)) {
    if (mark[0] === '"') isInString = !isInString;
    if (mark[0] !== "${") continue;
    const end = endOfExpression(template, marks.lastIndex);
    const variable = /^jsonencode\(var\.([\w-]+)\)$/.exec(template.slice(marks.lastIndex, end - 1))?.[1];
    const value = variable === undefined ? undefined : childOf(variables, variable);
    text += template.slice(copied, mark.index) + (isInString ? GAP : bodyJson(value ?? GAP));
    copied = marks.lastIndex = end;
  }
  const manifest = parseYaml(text + template.slice(copied), file);
  return copied === 0 ? manifest : withUnknowns(manifest);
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

/** `after` with each unknown value taken to stay as it is, since nothing better can be said of it. */
export function assumeUnchanged(after: unknown, before: unknown): unknown {
  if (after === UNKNOWN) return before ?? UNKNOWN;
  if (isList(after)) return after.map((item, index) => assumeUnchanged(item, childOf(before, index)));
  return isFields(after) ? mapValues(after, (child, key) => assumeUnchanged(child, childOf(before, key))) : after;
}
