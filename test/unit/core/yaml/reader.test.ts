import fc from "fast-check";
import { Lexer, stringify } from "yaml";
import { asWritten } from "../../../../core/contract/annotations";
import { UserError } from "../../../../core/basics/user-error";
import { canonicalJson } from "../../../../core/basics/values";
import { bodyJson } from "../../../../core/yaml/body-json";
import { decodeText, encodeText, encodingOf } from "../../../../core/yaml/encoding";
import { lexLeniently } from "../../../../core/yaml/lenient-lexer";
import { MAX_DEPTH, MAX_FILE_BYTES } from "../../../../core/yaml/limits";
import { readManifests } from "../../../../core/yaml/manifests";
import { parseYaml } from "../../../../core/yaml/parse";

const read = (text: string) => readManifests(Buffer.from(text), "f.yaml");
const manifests = (text: string) => read(text).map(({ manifest }) => manifest);
const parse = (text: string): any => parseYaml(text, "f.yaml");

function refusal(work: () => unknown): string {
  try {
    work();
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
  throw new Error("nothing was refused");
}

// The expected values are what `kubectl patch --local` prints for the same text.
describe("values, as Kubernetes reads them", () => {
  test.each<[string, unknown]>([
    ...["y", "Y", "yes", "on", "ON", "True"].map((text): [string, unknown] => [text, true]),
    ...["n", "no", "Off", "FALSE"].map((text): [string, unknown] => [text, false]),
    ...["~", "Null", ""].map((text): [string, unknown] => [text, null]),
    ...["yEs", "1:30", "2024-01-01", "1e999", "._5", "_1", "0x", "1.2.3", "10Gi", "<<"].map(
      (text): [string, unknown] => [text, text],
    ),
    ["0755", 493],
    ["089", 89],
    ["0o17", 15],
    ["-0x1F", -31],
    ["0b101", 5],
    ["1_000", 1000],
    ["+12", 12],
    ["-0", 0],
    ["1e3", 1000],
    [".5", 0.5],
    ["1.30", 1.3],
    ['"on"', "on"],
    ["!!str 12", "12"],
    ['!!int "12"', 12],
    ["!foo 12", "12"],
    ["!!binary aGk=", "hi"],
    ['"a\nb"', "a b"],
    ["[\na,\nb\n]", ["a", "b"]],
    ['"a"#comment', "a"],
  ])("%j is %j", (text, value) => {
    expect(parse(`key: ${text}\nnext: 1`)).toEqual({ key: value, next: 1 });
  });

  test("lines inside quotes and brackets need no indentation, and those after them keep theirs", () => {
    const lines = [
      "a:",
      "  - b: 'x",
      "y'",
      '    "c": |',
      "      [",
      "    d: [{e:",
      "1}, 'p",
      "q'",
      "]",
      "    f: g",
      "      h",
    ];
    for (const end of ["\n", "\r\n"]) {
      const [only] = read([...lines, "i: 2"].join(end));
      expect(only.manifest).toEqual({ a: [{ b: "x y", c: "[\n", d: [{ e: 1 }, "p q"], f: "g h" }], i: 2 });
      expect(only.lineOf(["a", 0, "f"])).toBe(10);
    }
  });

  test("keys become text", () => {
    expect(parse("{on: 1, 0x10: 2, 1.50: 3, '<<': 4}")).toEqual({ true: 1, 16: 2, 1.5: 3, "<<": 4 });
  });

  test("a merge overrides the keys above it, and its first map wins", () => {
    const { merged } = parse("b: &b {a: 1, c: 1}\nd: &d {a: 3, e: 3}\nmerged:\n  a: 2\n  <<: [*b, *d]\n  c: 2\n");
    expect(merged).toEqual({ a: 1, c: 2, e: 3 });
  });

  test("an alias is a copy of the latest anchor of its name", () => {
    const value = parse("a: &x [1]\nb: &x [2]\nc: *x");
    expect(value.c).toEqual([2]);
    expect(value.c).not.toBe(value.b);
  });

  test.each(["__proto__: {a: 1}", '{"__proto__": {"a": 1}}', "<<: {__proto__: {a: 1}}"])(
    "%s has an ordinary key",
    (text) => {
      expect(Object.entries(parse(text))).toEqual([["__proto__", { a: 1 }]]);
      expect(parse(text).a).toBeUndefined();
    },
  );

  test("JSON may spell an emoji as YAML does", () => {
    expect(parse('{"a": "\\U0001F600 \\\\U0001F600 \\ud83d\\ude00"}')).toEqual({ a: "😀 \\U0001F600 😀" });
  });

  test("only a schema's bounds may be rounded", () => {
    const schema = '{"openAPIV3Schema": {"allOf": [{"maximum": 9223372036854775807}]}}';
    const elsewhere = '{"a": {"openAPIV3Schema": {}}, "spec": {"maximum": 9007199254740993}}';
    // After a comment, JSON is read as YAML.
    for (const start of ["", "# YAML\n"]) {
      expect(parse(start + schema)).toEqual({ openAPIV3Schema: { allOf: [{ maximum: 2 ** 63 }] } });
      expect(refusal(() => parse(start + elsewhere))).toMatch(/too large/);
    }
    expect(refusal(() => parse('{"id": 9223372036854775807}'))).toMatch(/too large/);
  });
});

test("an integer reaches the manifest with every digit, or is refused", () => {
  const large = fc.bigInt({ min: 2n ** 53n - 9n, max: 2n ** 64n - 1n });
  fc.assert(
    fc.property(large, fc.constantFrom("id", "maximum"), fc.constantFrom("", "# YAML\n"), (integer, key, start) => {
      const json = `{"${key}":${integer}}`;
      const isExact = String(Number(integer)) === String(integer);
      if (isExact) expect(bodyJson(parse(start + json))).toBe(json);
      else expect(refusal(() => parse(start + json))).toMatch(/too large to keep every digit/);
    }),
    { seed: 28, numRuns: 200 },
  );
});

describe("files", () => {
  const text = "kind: Ünï 😀\r\nspec:\r\n  note: |\r\n    a\r\n    b\r\n";

  test.each(["utf-8", "utf-16le", "utf-16be"] as const)("%s is read", (name) => {
    for (const hasBom of name === "utf-8" ? [true, false] : [true]) {
      const bytes = encodeText(text, { name, hasBom });
      expect(encodingOf(bytes)).toEqual({ name, hasBom });
      expect(readManifests(bytes, "f")[0]?.manifest).toEqual({ kind: "Ünï 😀", spec: { note: "a\nb\n" } });
    }
  });

  test.each([
    [Buffer.from("a: 1\nb: caf\xe9\n", "latin1"), "f:2: has bytes that are not valid UTF-8"],
    [Buffer.from([0xff, 0xfe, 0x61, 0, 0x62]), "f:1: has bytes that are not valid UTF-16LE"],
    [Buffer.from([0xff, 0xfe, 0, 0, 0x61, 0, 0, 0]), "f: is not UTF-8, or UTF-16 with a byte order mark"],
    [Buffer.from("a: 1", "utf16le"), "f: is not UTF-8, or UTF-16 with a byte order mark"],
    [new Uint8Array(MAX_FILE_BYTES + 1), "f: is larger than 32 MiB"],
  ])("bad bytes %# are refused", (bytes, message) => {
    expect(refusal(() => decodeText(bytes, "f"))).toContain(message);
  });

  test.each([
    "---\n# nothing\n---\nkind: A\n...\n---\nnull\n---\nkind: B\n---\n",
    "kind: A\r---\rkind: B\r",
    "\ufeffkind: A\n---\n\ufeffkind: B\n",
    "%YAML 1.1\n---\nkind: A\n---\nkind: B",
    '{"kind": "A"}{"kind": "B"}',
    '{"kind": "A",}\n---\n{kind: B}',
    '{"kind": "A"}\n---\n{"kind": "B"}',
    '{\n\t"kind": "List",\n\t"items": [{"kind": "A"}, {"kind": "List", "items": [{"kind": "B"}]}]\n}',
  ])("%j holds two objects", (text) => {
    expect(manifests(text)).toEqual([{ kind: "A" }, { kind: "B" }]);
  });

  test("the items of a typed list get its kind, and a kind that only ends in List is an object", () => {
    expect(manifests("apiVersion: v\nkind: PostgresList\nitems: [{spec: 1}]\n---\nkind: AccessList")).toEqual([
      { apiVersion: "v", kind: "Postgres", spec: 1 },
      { kind: "AccessList" },
    ]);
  });

  test("a path gives its line, or that of its nearest parent", () => {
    const yaml =
      "a: 1\n---\nkind: List\nitems:\n- base: &b\n    x: 1\n  spec:\n    <<: *b\n    list:\n    - 1\n    - k: 2\n";
    const paths = [[], ["spec"], ["spec", "x"], ["spec", "list", 1, "k"], ["spec", "list", 7], ["none"]];
    expect(paths.map((path) => read(yaml)[1]?.lineOf(path))).toEqual([5, 7, 6, 11, 9, 5]);
    expect(read('{}\n{\n"a": [\n1,\n2]}')[1]?.lineOf(["a", 1])).toBe(5);
  });

  test("parseYaml takes one document", () => {
    expect(parse("# nothing")).toBeNull();
    expect(refusal(() => parse("a: 1\n---\nb: 2"))).toMatch(/^f.yaml:3: a second document/);
  });
});

describe("refusals name the line and quote no value", () => {
  const laughs = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join("\n");
  const deep = (inner: string, depth: number) => "[".repeat(depth) + inner + "]".repeat(depth);

  test.each<[string, string, RegExp]>([
    ["a duplicate key", "a: 1\nb: hunter2\nb: hunter2", /:3: duplicate key "b", first set on line 2/],
    ["a duplicate key in JSON", '{"a": 1,\n"\\u0061": "hunter2"}', /:2: duplicate key "a"/],
    ["keys that mean the same", "yes: 1\n'true': 2", /:2: duplicate key "true"/],
    ["an open quote", 'a: "hunter2\nb: 1\nc: 2\n', /:1: invalid YAML: a closing quote/],
    ["a bad escape", 'a: 1\nb: "\\hunter2"', /:2: invalid YAML: a backslash/],
    ["a reserved character", "a: @hunter2", /:1: invalid YAML: a value starts with a reserved/],
    ["a block header", "a: |hunter2\n", /:1: invalid YAML/],
    ["a colon in a value", "a: hunter2: x", /:1: invalid YAML: a map starts inside a value/],
    ["a Markdown fence", "```yaml\n# note\na: hunter2\n```", /:1: invalid YAML: the line is a Markdown fence/],
    ["a comment in JSON", '// hunter2\n{"a": 1}', /:1: invalid YAML: \/\/ is not a comment/],
    ["a no-break space", "a: 1\nb:\u00a0hunter2\nc: 1", /:2: invalid YAML: the line has a no-break space/],
    ["a stray bracket in front", "]\na: hunter2", /:1: invalid YAML/],
    ["a stray bracket behind", "a: hunter2\n---\n]\nb: 1", /:3: invalid YAML/],
    ["a tab", "a:\n\tb: hunter2", /:2: invalid YAML: a tab/],
    ["an unknown alias", "a: *hunter2", /:1: an alias .* has no complete anchor/],
    ["a cycle", "a: &hunter2 [*hunter2]", /:1: an alias .* has no complete anchor/],
    ["an anchor of another document", "a: &x 1\n---\nb: *x", /:3: an alias .* has no complete anchor/],
    ["a wrong tag", "a: !!int hunter2", /:1: the value is not of the type/],
    ["a template", "a: {{ hunter2 }}", /:1: a key is a map or a list/],
    ["a merge of text", "<<: hunter2", /:1: << merges only a map/],
    ["infinity", "a: .inf", /:1: Kubernetes takes no infinite/],
    ["a control character", "a: 1\nb: hunter2\u001b", /:2: has a control character/],
    ["text in place of a manifest", "a: 1\n---\nhunter2", /:3: found a single value/],
    ["a bare list", "- a: hunter2", /:1: found a list/],
    ["a List with no items", "kind: List\nitmes: []", /:1: this List has no list called items/],
    ["broken JSON after good JSON", '{"a": 1}\n{"b":\nhunter2}', /:3: invalid JSON/],
    ["JSON that is cut off", '{"a": "hunter2"', /:1: invalid YAML/],
    ["a second JSON object that is cut off", '{"a": 1}\n{"b": "hunter2"\n', /:2: invalid JSON/],
    ["an alias bomb", `a0: &a0 ${"x".repeat(1000)}\n${laughs}`, /:6: aliases expand to more than 16 MiB/],
    ["too many documents", "{}".repeat(100_001), /:1: the file has more than 100000 documents/],
    ["deep YAML", `a: ${"[".repeat(100_000)}`, /:1: maps and lists nest more than 200 deep/],
    ["deep JSON", `{"a": ${"[".repeat(100_000)}`, /:1: maps and lists nest more than 200 deep/],
    ["depth through an alias", `a: &a ${deep("", 150)}\nb: ${deep("*a", 150)}`, /:2: maps and lists nest/],
  ])("%s", (_name, text, expected) => {
    const message = refusal(() => read(text));
    expect(message).toMatch(expected);
    expect(message).not.toContain("hunter2");
  });

  test.each(["a: ", '{"a": '])("the depth limit is exact after %j", (start) => {
    const nested = (depth: number) => start + deep("1", depth - 1) + (start.startsWith("{") ? "}" : "");
    expect(read(nested(MAX_DEPTH))).toHaveLength(1);
    expect(refusal(() => read(nested(MAX_DEPTH + 1)))).toMatch(/nest more than/);
  });
});

test("an export loses what the server and the constructs added", () => {
  const annotations = { "kubectl.kubernetes.io/last-applied-configuration": "{}", "cdktf-devspace/any": "x" };
  const exported = (more: object) => ({
    kind: "Redis",
    appVersion: "1",
    metadata: {
      name: "a",
      uid: "u",
      resourceVersion: "1",
      managedFields: [],
      annotations: { ...annotations, ...more },
    },
    spec: { status: 1 },
    status: {},
  });
  expect(asWritten(exported({}))).toEqual({ kind: "Redis", metadata: { name: "a" }, spec: { status: 1 } });
  expect(asWritten(exported({ own: "1" })).metadata).toEqual({ name: "a", annotations: { own: "1" } });
});

describe("properties", () => {
  const runs = { seed: 20, numRuns: 150 };

  test("what is written as JSON or as quoted YAML reads back", () => {
    const values = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3, stringUnit: "grapheme" }));
    fc.assert(
      fc.property(values, (value) => {
        const yaml = stringify(value, { defaultStringType: "QUOTE_DOUBLE", doubleQuotedAsJSON: true });
        for (const text of [JSON.stringify(value), JSON.stringify(value, undefined, "\t"), yaml]) {
          expect(canonicalJson(parse(text))).toBe(canonicalJson(value));
        }
      }),
      runs,
    );
  });

  test("JSON that is cut off anywhere is refused", () => {
    fc.assert(
      fc.property(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 })), fc.nat(), (value, cut) => {
        const text = JSON.stringify(value);
        expect(() => parse(text.slice(0, 1 + (cut % (text.length - 1))))).toThrow(UserError);
      }),
      runs,
    );
  });

  test("the lenient lexer agrees with the library's on YAML that is indented correctly", () => {
    const values = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 4 }));
    const styles = fc.constantFrom("PLAIN", "QUOTE_DOUBLE", "QUOTE_SINGLE", "BLOCK_LITERAL");
    fc.assert(
      fc.property(values, styles, fc.constantFrom("any", "flow"), (value, defaultStringType, collectionStyle) => {
        const text = stringify({ value }, { defaultStringType, collectionStyle, lineWidth: 20, minContentWidth: 5 });
        expect([...lexLeniently(text)]).toEqual([...new Lexer().lex(text)]);
      }),
      runs,
    );
  });

  test("any input is read or refused, and never crashes", () => {
    const pieces = [
      "a",
      ": ",
      ":",
      "- ",
      "-",
      "? ",
      "\n",
      "\n  ",
      "\r",
      "\t",
      "[",
      "]",
      "{",
      "}",
      ",",
      '"',
      "'",
      "\\",
      "#",
      " ",
      "&a ",
      "*a",
      "<<",
      "!!int ",
      "!",
      "|",
      ">",
      "---",
      "...",
      "%",
      "1",
      "kind: List\nitems:",
    ];
    const soup = fc
      .array(fc.constantFrom(...pieces), { maxLength: 14, size: "max" })
      .map((parts) => Buffer.from(parts.join("")));
    fc.assert(
      fc.property(fc.oneof({ arbitrary: soup, weight: 9 }, { arbitrary: fc.uint8Array(), weight: 1 }), (bytes) => {
        try {
          for (const source of readManifests(bytes, "f")) expect(source.lineOf(["a"])).toBeGreaterThan(0);
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
        }
      }),
      { ...runs, numRuns: 600 },
    );
  });
});
