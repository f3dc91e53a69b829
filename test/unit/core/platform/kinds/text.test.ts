import fc from "fast-check";
import { parse } from "yaml";
import { KINDS } from "../../../../../core/platform/catalogue";
import { kebabCase } from "../../../../../core/platform/kinds/common/kebab";
import { PLAIN_YAML } from "../../../../../core/platform/kinds/common/text";
import { type Field, fieldOf } from "../../../../../core/platform/schema/field";

const isPlain = (text: string) => PLAIN_YAML.every(({ forbidden }) => !forbidden.test(text));

test.each([
  ...[..."!&*[]{}|>'\"%@`#,"].map((first) => `${first}a`),
  ...["- a", "? a", "-", "a: b", "a #b", "a:", " a", "a ", "a\nb", "a\u0007", "a\u2028b", "a\ufffe"],
  ...["12345678", "-1", "1_000", "0x1F", "0755", "0b11", "1.5", "1e3", ".5", ".inf", "no", "On", "Y", "NULL", "~"],
])("%j does not survive as plain YAML", (text) => expect(isPlain(text)).toBe(false));

test.each([
  "Example-pass1",
  "a:b",
  "a#b",
  "-a",
  "?a",
  "it's",
  'a"b',
  "a b",
  "1.2.3",
  "nope",
  "oN",
  "12ab",
  "12:30",
  "_1",
  "<password>",
  "pässword",
])("%j survives as plain YAML", (text) => expect(isPlain(text)).toBe(true));

test("text that passes as plain YAML is read back as it was", () => {
  const texts = fc.string({ unit: fc.constantFrom(..."ay01 \t:#-?,.[]{}'\"_~!<=%"), minLength: 1, maxLength: 5 });
  // The yaml package takes these for numbers, where Go's leaves them as text.
  const isGoText = (text: string) => /^[-+]?(\.[0-9_]*|[0-9][0-9_]*(:[0-5]?[0-9])+(\.[0-9_]*)?)$|^<<$/.test(text);
  fc.assert(
    fc.property(texts, (text) => {
      if (isPlain(text) && !isGoText(text)) expect(parse(`key: ${text}`, { version: "1.1" })).toEqual({ key: text });
    }),
    { seed: 7, numRuns: 2000 },
  );
});

// What Helm's kebabcase gives.
test.each(
  Object.entries({
    user_events: "user-events",
    userEvents: "user-events",
    Orders: "orders",
    HTTPLog: "http-log",
    s3sink: "s-3sink",
    "audit.log": "audit.log",
    "a._b": "a._b",
    orders_: "orders-",
    "a b": "a-b",
    Duration2m3s: "duration-2m3s",
    Bld4Floor3rd: "bld4-floor-3rd",
    HTTP20xOK: "http-20x-ok",
  }),
)("%s is %s in kebab case", (name, kebab) => expect(kebabCase(name)).toBe(kebab));

function rulesIn(field: Field) {
  const children = field.type === "object" ? [...field.fields.values()] : "item" in field ? [field.item] : [];
  return [...(field.facts.text ?? []), ...[...children, ...(field.type === "map" ? [field.key] : [])].flatMap(rulesIn)];
}

test("no text rule needs more than RE2 has", () => {
  const patterns = KINDS.flatMap((kind) => rulesIn(fieldOf(kind.schema))).map(({ forbidden }) => forbidden);
  expect(patterns.length).toBeGreaterThan(100);
  expect(patterns.filter(({ flags, source }) => flags !== "" || /\(\?<?[=!]|\\[1-9kc]/.test(source))).toEqual([]);
});
