import { unicodeEscapes } from "../basics/escape";
import { isFields, isList } from "../basics/values";

// Prints data as TypeScript. `formatTypeScript` lays the result out, but wraps no comments.
const COMMENT_WIDTH = 100;

/** An expression that is printed verbatim. With `args`, it is printed as a call. */
export class Code {
  constructor(
    readonly text: string,
    readonly args?: readonly unknown[],
  ) {}
}

/** Characters that are invisible, or that end a line in source code. */
const INVISIBLE = /[\p{C}\p{Zl}\p{Zp}]|[^\P{Zs} ]/gu;
const ESCAPES = new Map([
  ["\n", "\\n"],
  ["\r", "\\r"],
  ["\t", "\\t"],
]);

function visible(text: string): string {
  return text.replace(INVISIBLE, (char) => ESCAPES.get(char) ?? unicodeEscapes(char));
}

export function stringLiteral(text: string): string {
  return `"${visible(text.replace(/[\\"]/g, "\\$&"))}"`;
}

/** Lines of `//`, wrapped between words. */
export function comment(text: string): string[] {
  // A line that starts with @ could be a directive to the compiler.
  return wrapped(visible(text)).map((line) => `// ${line.replace(/^[@/*]/, "\\$&")}`);
}

/** A documentation comment of any text, with the `@default` tag if `fallback` is given. Nothing, if both are empty. */
export function docComment(text: string, fallback?: string): string[] {
  // Neither may end the comment, and no @ may start a tag or a directive to the compiler.
  const inert = (words: string): string => visible(words).replaceAll("*/", "*\\/").replaceAll("@", "&#64;");
  const tag = fallback === undefined ? "" : ` @default ${inert(fallback)}`;
  const lines = wrapped(inert(text.replace(/\s+/g, " ").trim()) + tag);
  if (lines.length < 2) return lines.map((line) => `/** ${line} */`);
  return ["/**", ...lines.map((line) => ` * ${line}`), " */"];
}

function wrapped(text: string): string[] {
  const lines = text.match(new RegExp(`\\S(?:.{0,${COMMENT_WIDTH - 1}}(?= |$)|\\S*)`, "g")) ?? [];
  return lines.map((line) => line.trimEnd());
}

export function keyLiteral(key: string): string {
  // A plain `__proto__` key would set the object's prototype.
  if (key === "__proto__") return `[${stringLiteral(key)}]`;
  return /^[A-Za-z_$][\w$]*$/.test(key) ? key : stringLiteral(key);
}

/** The value as an expression, on one line. */
export function expression(value: unknown): string {
  if (value instanceof Code) return value.args ? `${value.text}(${value.args.map(expression).join(", ")})` : value.text;
  if (isList(value)) return `[${value.map(expression).join(", ")}]`;
  if (isFields(value)) {
    const entries = Object.entries(value).map(([key, child]) => `${keyLiteral(key)}: ${expression(child)}`);
    return entries.length === 0 ? "{}" : `{ ${entries.join(", ")} }`;
  }
  if (typeof value === "string") return stringLiteral(value);
  return typeof value === "bigint" ? `${value}n` : String(value);
}
