import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { REFERENCE, referencePages, stalePages } from "../../../scripts/reference";
import { compile, KINDS_MODULE, ROOT } from "../../../scripts/reference/comments";
import { scratchDirectory } from "../../support/synth";

// One program serves all that needs the compiler, since making it takes seconds.
const TYPE_TESTS = path.join(ROOT, "test/types/props.ts");
const program = compile(KINDS_MODULE, TYPE_TESTS);
const pages = referencePages(program);

test("mistakes in props do not compile, and tokens do", () => {
  const source = program.getSourceFile(TYPE_TESTS)!;
  const lineOf = ({ start = 0 }) => source.getLineAndCharacterOfPosition(start).line + 1;
  const faults = program.getSemanticDiagnostics(source);
  expect(faults.map((fault) => `${lineOf(fault)}: ${ts.flattenDiagnosticMessageText(fault.messageText, " ")}`)).toEqual(
    [],
  );
});

test("docs/reference is current (node --import tsx scripts/reference.ts rewrites it)", () => {
  expect(stalePages(pages, REFERENCE)).toEqual([]);
});

test("a changed, a missing and a left-over page are stale", () => {
  const folder = scratchDirectory();
  for (const [file, text] of pages) fs.writeFileSync(path.join(folder, file), text);
  fs.appendFileSync(path.join(folder, "kafka.md"), "more");
  fs.renameSync(path.join(folder, "redis.md"), path.join(folder, "gone.md"));
  fs.writeFileSync(path.join(folder, "notes.md"), "# Written by hand\n");
  expect(stalePages(pages, folder)).toEqual(["kafka.md", "redis.md", "gone.md"]);
});

test("a page has what the declaration says", () => {
  const page = pages.get("postgres.md");
  expect(page).toContain("| `tls` | object |  | from 1.5 | Certificate settings.");
  expect(page).toContain("| `users.*.password` | `Secret` |");
  expect(page).toContain("| `Postgres/<name>/databases/<key>` |");
  expect(page).toContain("| `postgres-<name>-rw` | 5432 | primary |");
  expect(page).toContain("| 41 | the operator refuses the database | error |");
});

test("the built package's types still have every field's comment", () => {
  const published = referencePages(compile(path.join(ROOT, "dist/constructs/kinds/index.d.ts")));
  expect(published.get("kubernetes.md")).toContain("Talos release of the nodes.");
});
