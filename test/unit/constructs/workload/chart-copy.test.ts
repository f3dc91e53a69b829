import fs from "node:fs";
import path from "node:path";
import { copyChart } from "../../../../constructs/workload/chart-copy";
import { CAPABILITIES_TEMPLATE } from "../../../../core/workload/charts/capabilities";
import { parseHelmignore } from "../../../../core/workload/charts/helmignore";
import { scratchDirectory } from "../../../support/synth";

function folderOf(files: Record<string, string | Buffer>) {
  const folder = scratchDirectory();
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), contents);
  }
  return folder;
}

/** The bytes of each file of the copy, as Latin-1, but for the added template. A link counts as a file, and fails. */
function copyOf(chart: string, subcharts = new Map<string, string>(), target = path.join(scratchDirectory(), "copy")) {
  copyChart(chart, target, subcharts);
  const files = fs
    .readdirSync(target, { recursive: true, encoding: "utf8" })
    .filter((name) => !fs.lstatSync(path.join(target, name)).isDirectory())
    .map((name) => [name.replaceAll(path.sep, "/"), fs.readFileSync(path.join(target, name), "latin1")]);
  return Object.fromEntries(files.filter(([name]) => name !== CAPABILITIES_TEMPLATE.path));
}

test("subfolders, linked folders and subcharts are copied, and what Helm ignores is not", () => {
  const kept = { ".helmignore": "node_modules/\r\n.*", "templates/db/a.yaml": "a", "files/deep/b.conf": "b" };
  const chart = folderOf({ ...kept, "node_modules/large/index.js": "", ".git/HEAD": "" });
  fs.symlinkSync(folderOf({ "c.yaml": "c" }), path.join(chart, "crds"), "junction");
  const subchart = folderOf({ "templates/d.yaml": "d" });
  expect(copyOf(chart, new Map([["sub", subchart]]))).toEqual({
    ...{ ...kept, ".helmignore": "node_modules/\n.*" },
    ...{ "crds/c.yaml": "c", "charts/sub/templates/d.yaml": "d" },
  });
});

test("text gets line feeds, and other files keep every byte", () => {
  const [withNul, notUtf8] = ["\0\r\n", "\xff\r\n"];
  const chart = folderOf({ "a.conf": "a\r\nb\r\n", "b.bin": withNul, "c.bin": Buffer.from(notUtf8, "latin1") });
  expect(copyOf(chart)).toEqual({ "a.conf": "a\nb\n", "b.bin": withNul, "c.bin": notUtf8 });
});

test("a chart at the project's root is not copied into itself", () => {
  const chart = folderOf({ "Chart.yaml": "name: own", "cdktf.out/manifest.json": "{}" });
  expect(copyOf(chart, new Map(), path.join(chart, "cdktf.out", "charts", "own"))).toEqual({
    "Chart.yaml": "name: own",
  });
});

test.each([
  ["*.bak", "files/a.bak", false, true],
  ["*.bak", "files/a_bak", false, false],
  ["a?", "x/ab", true, true],
  ["docs/", "x/docs", true, true],
  ["docs/", "docs", false, false],
  ["/docs", "x/docs", true, false],
  ["/docs", "docs", true, true],
  ["x/*", "x/a", false, true],
  ["x/*", "y/x/a", false, false],
  ["*/a", "x/y/a", false, false],
  ["# a", "# a", false, false],
  ["!a", "!a", false, false],
  ["[ab]", "[ab]", false, false],
  ["a+(b)", "a+(b)", false, true],
])("whether the rule %s ignores %s (a folder: %s) is %s", (rule, name, isFolder, expected) => {
  expect(parseHelmignore(rule)(name, isFolder)).toBe(expected);
});
