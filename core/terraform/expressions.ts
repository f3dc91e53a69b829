import { shortHash } from "../basics/hash";

// A `yaml_body` is a Terraform template: JSON with `${expression}` in place of a value, or inside a string.

/** The name under which Terraform hands a hook the value of an expression. */
export function expressionId(expression: string): string {
  return shortHash(expression);
}

export function findExpressions(template: string): string[] {
  const found: string[] = [];
  if (template.includes("${")) fillTemplate(template, (expression) => String(found.push(expression)));
  return found;
}

/** The template with each `${expression}` replaced. */
export function fillTemplate(template: string, fill: (expression: string, isInString: boolean) => string): string {
  if (!template.includes("${")) return template;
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
