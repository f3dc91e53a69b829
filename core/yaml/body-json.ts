import { Deferred, isFields, isList } from "../basics/values";

/**
 * Characters that some layer between here and the API would change:
 * - anything but printable ASCII, which Terraform normalizes to NFC;
 * - the marks that open a Terraform interpolation or a cdktf token, also at the end, where one of ours may follow;
 * - the `e` of what cdktf takes for a number token.
 */
const UNSAFE = /[^ -~]|[$%#&](?=\{|$)|e(?=\+298)/gu;

const PLAIN = /^[\w./ -]*$/;

/** Escapes text for use between the quotes of a `bodyJson` string. */
export function escapeBodyText(text: string): string {
  if (PLAIN.test(text)) return text;
  return JSON.stringify(text)
    .slice(1, -1)
    .replace(UNSAFE, (char) => {
      const hex = (char.codePointAt(0) ?? 0).toString(16);
      // The provider reads the body as YAML, which has no surrogate pairs.
      return char.length > 1 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`;
    });
}

/** YAML finds the colon after a key only within about this many characters. A longer key needs a `?` before it. */
const LONGEST_SIMPLE_KEY = 1000;

/**
 * A value as the text of a `yaml_body`: JSON, with YAML's escapes where the provider needs them, that cdktf and
 * Terraform pass on untouched. Keys are sorted, so that reordering them in code is no change.
 * `splice` gives the text that stands for a deferred value.
 */
export function bodyJson(value: unknown, splice: (deferred: Deferred) => string = () => "null"): string {
  if (typeof value === "string") return `"${escapeBodyText(value)}"`;
  if (value instanceof Deferred) return splice(value);
  if (isList(value)) return `[${value.map((item) => bodyJson(item, splice)).join(",")}]`;
  if (!isFields(value)) return String(value);
  let entries = "";
  for (const key of Object.keys(value).sort()) {
    if (value[key] === undefined) continue;
    const name = `"${escapeBodyText(key)}"`;
    entries += `${entries && ","}${name.length > LONGEST_SIMPLE_KEY ? "? " : ""}${name}:${bodyJson(value[key], splice)}`;
  }
  return `{${entries}}`;
}

/** Reads `bodyJson` without a YAML parser. */
export function parseBodyJson(text: string): unknown {
  const asJson = (quoted: string): string =>
    quoted.replace(/\\(?:U([0-9a-f]{8})|.)/g, (escape, hex?: string) =>
      hex ? String.fromCodePoint(parseInt(hex, 16)) : escape,
    );
  return JSON.parse(text.replace(/(?:\? )?("[^"\\]*(?:\\.[^"\\]*)*")/g, (_match, quoted: string) => asJson(quoted)));
}
