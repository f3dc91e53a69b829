import { type Fields, isFields, isList } from "../basics/values";

// Prints data as TypeScript, laid out as Prettier would at this width.
export const WIDTH = 120;
export const INDENT = "  ";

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
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(INVISIBLE, (char) => ESCAPES.get(char) ?? char.split("").map(escape).join(""));
}

export function stringLiteral(text: string): string {
  const mark = text.split('"').length > text.split("'").length ? "'" : '"';
  return mark + visible(text.replaceAll("\\", "\\\\").replaceAll(mark, `\\${mark}`)) + mark;
}

/** Lines of `//`, wrapped between words. */
export function comment(text: string, indent: string): string[] {
  const lines = wrapped(visible(text), WIDTH - indent.length - "// ".length);
  // A line that starts with @ could be a directive to the compiler.
  return lines.map((line) => `${indent}// ${line.replace(/^[@/*]/, "\\$&")}`);
}

/** A documentation comment of any text, with the `@default` tag if `fallback` is given. Nothing, if both are empty. */
export function docComment(text: string, indent: string, fallback?: string): string[] {
  // Neither may end the comment, and no @ may start a tag or a directive to the compiler.
  const inert = (words: string): string => visible(words).replaceAll("*/", "*\\/").replaceAll("@", "&#64;");
  const tag = fallback === undefined ? "" : ` @default ${inert(fallback)}`;
  const lines = wrapped(inert(text.replace(/\s+/g, " ").trim()) + tag, WIDTH - indent.length - "/**  */".length);
  if (lines.length < 2) return lines.map((line) => `${indent}/** ${line} */`);
  return [`${indent}/**`, ...lines.map((line) => `${indent} * ${line}`), `${indent} */`];
}

function wrapped(text: string, room: number): string[] {
  const lines = text.match(new RegExp(`\\S(?:.{0,${room - 1}}(?= |$)|\\S*)`, "g")) ?? [];
  return lines.map((line) => line.trimEnd());
}

/** `value` between `before` and `after`, on as many lines as it needs. `expand` gives each key of a map its own line. */
export function layOut(value: unknown, indent: string, before: string, after: string, expand = false): string[] {
  const flat = expand ? undefined : onOneLine(value);
  const line = `${indent}${before}${flat ?? ""}${after}`;
  if (flat !== undefined && line.length <= WIDTH) return [line];
  const inner = indent + INDENT;
  const enclose = (open: string, lines: readonly string[], close: string): string[] => [
    `${indent}${before}${open}`,
    ...lines,
    `${indent}${close}${after}`,
  ];
  const items = (list: readonly unknown[]): string[] => list.flatMap((item) => layOut(item, inner, "", ","));

  if (value instanceof Code && value.args) {
    const last = value.args.at(-1);
    const head = `${before}${value.text}(${value.args
      .slice(0, -1)
      .map((arg) => `${onOneLine(arg) ?? ""}, `)
      .join("")}`;
    const canHug = hasEntries(last) && !isNumbers(last) && !(isList(last) && isList(value.args.at(-2)));
    if (canHug && `${indent}${head}{`.length <= WIDTH) return layOut(last, indent, head, `)${after}`, true);
    return enclose(`${value.text}(`, items(value.args), ")");
  }
  if (isNumbers(value)) return enclose("[", filled(value, inner), "]");
  if (isList(value) && hasEntries(value)) return enclose("[", items(value), "]");
  if (isFields(value) && hasEntries(value)) return enclose("{", properties(value, inner), "}");
  return [`${indent}${before}${onOneLine(value) ?? ""}${after}`];
}

function properties(fields: Fields, indent: string): string[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    const name = keyLiteral(key);
    const lines = layOut(value, indent, `${name}: `, ",");
    const isLongText = typeof value === "string" && (lines[0] ?? "").length > WIDTH && name.length > 4;
    return isLongText ? [`${indent}${name}:`, ...layOut(value, indent + INDENT, "", ",")] : lines;
  });
}

export function keyLiteral(key: string): string {
  // A plain `__proto__` key would set the object's prototype.
  if (key === "__proto__") return `[${stringLiteral(key)}]`;
  return /^[A-Za-z_$][\w$]*$/.test(key) ? key : stringLiteral(key);
}

/** The value on one line. `undefined` for a list of several multi-entry maps or lists, which Prettier always breaks. */
function onOneLine(value: unknown): string | undefined {
  const joined = (open: string, parts: readonly (string | undefined)[], close: string): string | undefined =>
    parts.includes(undefined) ? undefined : open + parts.join(", ") + close;
  if (value instanceof Code) return value.args ? joined(`${value.text}(`, value.args.map(onOneLine), ")") : value.text;
  if (isList(value)) {
    const isTable = value.length > 1 && value.every((row) => sizeOf(row) > 1 && isList(row) === isList(value[0]));
    return isTable ? undefined : joined("[", value.map(onOneLine), "]");
  }
  if (isFields(value)) {
    const entries = Object.entries(value).map(([key, child]) => joined(`${keyLiteral(key)}: `, [onOneLine(child)], ""));
    return entries.length === 0 ? "{}" : joined("{ ", entries, " }");
  }
  if (typeof value === "string") return stringLiteral(value);
  return typeof value === "bigint" ? `${value}n` : String(value).replace("e+", "e");
}

function filled(numbers: readonly number[], indent: string): string[] {
  const lines: string[] = [];
  for (const number of numbers) {
    const item = `${onOneLine(number) ?? ""},`;
    const longer = `${lines.at(-1) ?? ""} ${item}`;
    if (lines.length > 0 && longer.length <= WIDTH) lines[lines.length - 1] = longer;
    else lines.push(indent + item);
  }
  return lines;
}

function sizeOf(value: unknown): number {
  return isList(value) || isFields(value) ? Object.keys(value).length : 0;
}

function hasEntries(value: unknown): boolean {
  return sizeOf(value) > 0;
}

function isNumbers(value: unknown): value is readonly number[] {
  return isList(value) && value.length > 1 && value.every((item) => typeof item === "number");
}
