import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { archiveWith, templatesOf } from "../../../../constructs/workload/chart-files";
import { scratchDirectory, scratchFile } from "../../../support/synth";

const DEEP = `own/charts/${"long-name-".repeat(12)}/templates/${"long-name-".repeat(12)}.yaml`;

/** The path of an archive that the system's tar made of these files. */
function archiveOf(files: Record<string, string | Buffer>) {
  const directory = scratchDirectory();
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(directory, name)), { recursive: true });
    fs.writeFileSync(path.join(directory, name), contents);
  }
  execFileSync("tar", ["--format=pax", "-czf", "chart.tgz", ...Object.keys(files)], { cwd: directory });
  return path.join(directory, "chart.tgz");
}

test("a template with a long name is found, in the chart and in a packed subchart", () => {
  const subchart = fs.readFileSync(archiveOf({ "sub/templates/a.yaml": "inner" }));
  const large = "x".repeat(100_000);
  const chart = archiveOf({ "own/Chart.yaml": "name: own", [DEEP]: large, "own/charts/sub-1.0.0.tgz": subchart });
  expect(Object.fromEntries(templatesOf(chart))).toEqual({
    [DEEP]: large,
    "own/charts/sub-1.0.0.tgz/sub/templates/a.yaml": "inner",
  });
});

test.each([0, 1, 512, 513])("a file of %i bytes is added to an archive", (size) => {
  const archive = fs.readFileSync(archiveOf({ [DEEP]: "kept" }));
  const copy = path.join(scratchDirectory(), "copy.tgz");
  fs.writeFileSync(copy, archiveWith(archive, "templates/added.tpl", "y".repeat(size)));
  const extract = (name: string) => execFileSync("tar", ["-xzOf", copy, name], { encoding: "utf8" });
  expect([extract("chart/templates/added.tpl"), extract(DEEP)]).toEqual(["y".repeat(size), "kept"]);
});

test("a file that is no archive is refused", () => {
  expect(() => templatesOf(scratchFile("chart.tgz", "name: own"))).toThrow(/the archive cannot be read/);
});
