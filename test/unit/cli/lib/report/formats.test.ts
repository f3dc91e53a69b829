import fc from "fast-check";
import { COMMENT_LIMIT, renderMarkdown } from "../../../../../cli/lib/report/markdown";
import { renderText } from "../../../../../cli/lib/report/text";
import type { Report } from "../../../../../core/review/report";
import { review } from "../../../../../core/review/review";
import { edit, STACK } from "../../../core/review/subjects";

const plain = (_style: string, text: string) => text;
const EMPTY = review(STACK, []);

function reportWith(text: string): Report {
  const fields = [{ path: text, before: `a\n${text}`, after: { [text]: text } }];
  return {
    ...EMPTY,
    ...{ stack: text, refused: true, allowDestroy: text, warnings: [text] },
    risks: [{ risk: "destroys", object: text, path: text, message: text, refused: true }],
    changes: [{ object: text, action: "update", fields }],
    resources: [{ address: text, action: "create" }],
    drift: [{ object: text, event: "edited", fields: [{ ...fields[0], deploy: "keeps" }] }],
  };
}

/** What is left to be read as markup once fenced blocks and code spans are taken out, by CommonMark's rules. */
function outsideCode(markdown: string) {
  return markdown
    .replace(/^(`{3,})[a-z]+\n[^]*?\n {0,3}\1`* *$/gm, "")
    .replace(/(?<![`\\])(`+)(?!`).*?(?<!`)\1(?!`)/g, "");
}

test("no text breaks out of the Markdown or steers a terminal", () => {
  const marks = [
    "`",
    "```",
    "\n",
    "\r",
    " ",
    "\\",
    "<b>",
    "@team",
    "[a](b)",
    "www.a.b",
    "\u001b[2J",
    "\u202e",
    "\u009b",
  ];
  const text = fc.array(fc.constantFrom(...marks), { maxLength: 8 }).map((parts) => `_${parts.join("")}_`);
  fc.assert(
    fc.property(text, (awkward) => {
      const markdown = renderMarkdown([reportWith(awkward)]);
      expect(outsideCode(markdown)).not.toMatch(/[_`<@[\\]|www/);
      expect(markdown + renderText(reportWith(awkward), plain)).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test("long text is a line diff with a little context", () => {
  const script = (middle: string) => [..."abcd", middle, ..."wxyz"].join("\n");
  const report = review(STACK, [edit("VirtualMachine", { cloudInit: script("old") }, { cloudInit: script("new") })]);
  expect(renderText(report, plain).split("Changes\n")[1].split("\n")).toEqual([
    "  ~ VirtualMachine/x (update)",
    "    ~ spec.cloudInit:",
    "        c",
    "        d",
    "      - old",
    "      + new",
    "        w",
    "        x",
  ]);
});

describe("a comment", () => {
  function large(objects: number, fields: number): Report {
    const names = Array.from({ length: objects }, (_, index) => `Postgres/database-${index}`);
    const changed = Array.from({ length: fields }, (_, index) => ({ path: `spec.field${index}`, before: 1, after: 2 }));
    return {
      ...EMPTY,
      ...{ refused: true, allowDestroy: 'allowDestroy: ["Kafka/old"]' },
      risks: names.map((object) => ({ risk: "ignored", object, message: "volumes never shrink", refused: false })),
      changes: names.map((object) => ({ object, action: "update", fields: changed })),
    };
  }

  test.each([
    [200, 100],
    [900, 1],
    [2500, 1],
  ])("of %i objects with %i fields fits, and names every risk", (objects, fields) => {
    const markdown = renderMarkdown([large(objects, fields)]);
    expect(markdown.length).toBeLessThanOrEqual(COMMENT_LIMIT);
    const [risks, rest] = markdown.split("**Changes**");
    expect(new Set(risks.match(/database-\d+/g)).size).toBe(objects);
    expect(risks).toContain('allowDestroy: ["Kafka/old"]');
    expect(rest).toContain("Cut to fit");
  });

  test("is whole while it fits", () => {
    const markdown = renderMarkdown([large(2, 500)]);
    expect(markdown.match(/spec\.field/g)).toHaveLength(1000);
    expect(markdown).not.toContain("Cut to fit");
  });

  test("says first that the risks alone are too many", () => {
    const markdown = renderMarkdown([large(5000, 0), large(5000, 0)]);
    expect(markdown.length).toBeLessThanOrEqual(COMMENT_LIMIT);
    expect(markdown).toMatch(/^\*\*10000 risks are more than a comment holds/);
  });
});
