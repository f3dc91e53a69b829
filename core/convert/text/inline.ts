import { unicodeEscapes } from "../../basics/escape";
import { isFields, isList } from "../../basics/values";
import { resolvePlain } from "../../yaml/scalars";

const SAFE_TEXT = /^[\w/][\w./@-]*$/;

// Characters that JSON leaves unescaped, but that YAML rejects or reads as a line break.
const NEEDS_ESCAPE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** A value as YAML on one line, with text in quotes wherever it could be read as something else. */
export function inline(value: unknown): string {
  if (isList(value)) return `[${value.map(inline).join(", ")}]`;
  if (isFields(value)) {
    const pairs = Object.entries(value).map(([key, child]) => `${inline(key)}: ${inline(child)}`);
    return `{${pairs.join(", ")}}`;
  }
  return typeof value === "string" && SAFE_TEXT.test(value) && resolvePlain(value) === value ? value : json(value);
}

/** Formats a value in the style of the text `old` that it replaces: the same quotes, or JSON with the same indent. */
export function inlineLike(old: string, value: unknown): string {
  if (old.startsWith("'") && typeof value === "string" && SAFE_TEXT.test(value)) return `'${value}'`;
  if (old.startsWith('"')) return json(value);
  if (!/^[[{]\s*["{]/.test(old)) return inline(value);
  const margin = /\n([ \t]*)[\]}]$/.exec(old)?.[1];
  if (margin === undefined) return json(value);
  const step = /\n([ \t]*)/.exec(old)?.[1]?.slice(margin.length);
  return json(value, step).replaceAll("\n", `\n${margin}`);
}

function json(value: unknown, indent?: string): string {
  return JSON.stringify(value, undefined, indent).replace(NEEDS_ESCAPE, unicodeEscapes);
}
