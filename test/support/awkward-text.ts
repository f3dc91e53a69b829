import fc from "fast-check";

/** Text that some layer between TypeScript and the API is known to read as something else. */
export const AWKWARD_TEXT = [
  ...["0123456", "1e3", "0x1F", "1_000", "12:30", "2001-01-01", "yes", "on", "No", "null", "~", "", " ", "="],
  ...["a #b", "a: b", "- a", "*x", "&x", "!tag", "|", ">", "---", "{a}", "[a]", "'", 'say "hi"', '"abc"', "`id`"],
  ...["${HOME}", "$${x}", "%{if}", "%%{x}", "$", "%", "ends in $", "${", "${TfToken[TOKEN.999999]}", "#{TfToken[x.1]}"],
  ...["-8.1095622999999e+298", "1e+298", "C:\\new\\table", "^\\d+$", "\\u0041", "\\", "__proto__", "constructor"],
  ...["a\nb", "a\r\nb", "\n", " lead", "trail ", "\ta\n", "a\n\n", "\0", "\x1b[31m", "\u2028", "\ufeffbom", "\u00a0"],
  ...[
    "e\u0301",
    "\u212b",
    "\u{2f800}",
    "😀",
    "пароль",
    "é".repeat(300),
    "$patch",
    "a.b",
    "resolve",
    "db2",
    "db10",
    "db1a",
  ],
];

/** Any text that the provider can carry: see constructs/terraform/provider-limits.ts. */
export const sendableText = fc
  .array(fc.oneof(fc.constantFrom(...AWKWARD_TEXT), fc.string({ unit: "binary", maxLength: 6 }), fc.string()), {
    maxLength: 3,
  })
  .map((parts) => parts.join(""))
  .filter((text) => !/[\x7f-\x9f\ufffe\uffff]/.test(text) && text !== "<<" && text.length < 400);
