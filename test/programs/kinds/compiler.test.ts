import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { referencePages } from "../../../scripts/reference";
import { compile, KINDS_MODULE, ROOT } from "../../../scripts/reference/comments";
import { scratchDirectory } from "../../support/synth";
import { fieldModules } from "../../../scripts/fields";
import { staleFiles } from "../../../scripts/generated";
import { optionalProps } from "./optional-props";

// One program serves all that needs the compiler, since making it takes seconds.
const typeTests = (name: string) => path.join(ROOT, "test/types", name);
const program = compile(KINDS_MODULE, ...["props.ts", "fields.ts", "teams.ts"].map(typeTests));
const reference = referencePages(program);
const pages = reference.files;

test.each([
  ["mistakes in props do not compile, and tokens do", "props.ts"],
  ["the generated fields take what their declarations take", "fields.ts"],
  ["references and policies have the types of their kinds", "teams.ts"],
])("%s", (_, file) => {
  const source = program.getSourceFile(typeTests(file))!;
  const lineOf = ({ start = 0 }) => source.getLineAndCharacterOfPosition(start).line + 1;
  const faults = program.getSemanticDiagnostics(source);
  expect(faults.map((fault) => `${lineOf(fault)}: ${ts.flattenDiagnosticMessageText(fault.messageText, " ")}`)).toEqual(
    [],
  );
});

test("the generated fields and docs/reference are current (npm run docs rewrites them)", () => {
  expect([...staleFiles(fieldModules(program)), ...staleFiles(reference)]).toEqual([]);
});

test("a changed, a missing and a left-over page are stale", () => {
  const folder = scratchDirectory();
  for (const [file, text] of pages) fs.writeFileSync(path.join(folder, file), text);
  fs.appendFileSync(path.join(folder, "kafka.md"), "more");
  fs.renameSync(path.join(folder, "redis.md"), path.join(folder, "gone.md"));
  fs.writeFileSync(path.join(folder, "notes.md"), "# Written by hand\n");
  expect(staleFiles({ ...reference, folder })).toEqual(["kafka.md", "redis.md", "gone.md"]);
});

test("a page has what the declaration says", () => {
  const page = pages.get("postgres.md");
  expect(page).toContain("| `tls` | object |  | from 1.5 | Certificate settings.");
  expect(page).toContain("| `users.*.password` | `Secret` |");
  expect(page).toContain("| `Postgres/<name>/databases/<key>` |");
  expect(page).toContain("| `postgres-<name>-rw` | 5432 | primary |");
  expect(page).toContain("| 41 | the operator refuses the database | error |");
});

describe("an editor, with the built package's types", () => {
  const props = optionalProps(path.join(ROOT, "dist/constructs/index.d.ts"));

  test("shows a default for each optional prop", () => {
    expect(props.size).toBeGreaterThan(500);
    expect([...props].filter(([, { fallback }]) => !fallback).map(([name]) => name)).toEqual([]);
  });

  test.each([
    ["PostgresFields.replicas", "Number of instances", "2"],
    ["PostgresBackup.s3AccessKey", "Access key", '""; on 1.4, "<your-access-key>"'],
    ["RedisFields.resourcesPreset", "limits of each pod", '"t1.nano"'],
    ["PostgresUser.password", "Leave it out", "not set"],
    ["DevSpaceStackProps.readyTimeout", "How long", '"20m"'],
  ])("shows the comment and the default of %s", (name, comment, fallback) => {
    expect(props.get(name)).toEqual({ comment: expect.stringContaining(comment), fallback });
  });
});
