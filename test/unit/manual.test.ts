import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { RULES } from "../../core/guard/rules";
import { ROOT } from "../support/project";
import { CLI, start } from "../support/sandbox-process";

// The manual is read from the installed package, which has docs/ but not this repository's other files.

const DOCS = path.join(ROOT, "docs");

function filesIn(folder: string, extension: string) {
  const names = fs.readdirSync(path.join(ROOT, folder), { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(extension)).map((name) => path.join(ROOT, folder, name));
}

/** Whether a path, with or without `#heading`, leads somewhere. */
function exists(target: string) {
  const [file, anchor] = target.split("#");
  if (!fs.existsSync(file) || anchor === undefined) return fs.existsSync(file);
  const headings = fs.readFileSync(file, "utf8").match(/(?<=^#+ ).*/gm) ?? [];
  return headings.some(
    (heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-") === anchor,
  );
}

const PAGES = [
  ...["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map((name) => path.join(ROOT, name)),
  ...filesIn("docs", ".md"),
];

const isShipped = (file: string) =>
  /^(docs(?!.(architecture|maintainers))|templates|README|CHANGELOG|LICENSE)/.test(path.relative(ROOT, file));

test("every link leads to a page and heading, and in the package to one that it ships", () => {
  const broken = PAGES.flatMap((page) =>
    [...fs.readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)\s]+)\)/g)]
      .map(([, link]) => ({ link, target: link.startsWith("#") ? page + link : path.resolve(page, "..", link) }))
      .filter(({ target }) => !exists(target) || (isShipped(page) && !isShipped(target)))
      .map(({ link }) => `${path.relative(ROOT, page)}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("every page that a message or --help names exists", () => {
  const sources = ["cli", "client", "constructs", "core", "hooks", "sandbox"].flatMap((folder) =>
    filesIn(folder, ".ts"),
  );
  const named = sources.flatMap(
    (file) => fs.readFileSync(file, "utf8").match(/(?<=")[a-z-]+\.md(#[\w-]+)?(?=")/g) ?? [],
  );
  expect(named).toEqual(expect.arrayContaining(["backups.md", "recovering.md#failures"]));
  expect(named.filter((page) => !exists(path.join(DOCS, page)))).toEqual([]);
});

test("the codes of the rules are the sections of the page of refusals", () => {
  const sections = fs.readFileSync(path.join(DOCS, "refusals.md"), "utf8").match(/(?<=^### ).*/gm)!;
  expect(sections.sort()).toEqual(Object.keys(RULES).sort());
});

test("every file or folder of this repository that a page names exists", () => {
  const OURS =
    /(?<=`)(bench|cli|client|constructs|core|docs|hooks|sandbox|scripts|templates|test\/\w+)\/[\w./-]*(?=`)/g;
  const named = PAGES.flatMap((page) => fs.readFileSync(page, "utf8").match(OURS) ?? []);
  expect(named).toContain("core/guard/rules.ts");
  expect(named.filter((name) => !fs.existsSync(path.join(ROOT, name)))).toEqual([]);
});

test("--help and a mistake in the flags point to the command's page", async () => {
  const help = (...args: string[]) => execFileSync(process.execPath, [CLI, ...args, "--help"], { encoding: "utf8" });
  expect(help()).toContain(`Manual: ${path.join(DOCS, "commands.md")}`);
  expect(help("sandbox", "run")).toContain(`Manual: ${path.join(DOCS, "local-development.md#the-sandbox")}`);
  expect((await start(process.execPath, [CLI, "ci", "deploy", "dev"]).result).stderr).toContain(
    path.join(DOCS, "ci.md"),
  );
});

test("a failure ends with the page that says more", async () => {
  const { stderr } = await start(process.execPath, [CLI, "diff", "dev"], { cwd: DOCS }).result;
  expect(stderr).toContain(`make one with init (see ${path.join(DOCS, "getting-started.md")})\n`);
});
