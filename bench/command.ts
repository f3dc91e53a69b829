import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, race, type Row, run, runApp, scratchDirectory } from "./measure";

const PARSE_ONLY = 'require("yaml").parseAllDocuments(fs.readFileSync(process.argv[1], "utf8")).map((d) => d.toJS())';

export function commandRows(): Row[] {
  const file = join(scratchDirectory(), "manifests.yaml");
  writeFileSync(file, runApp("print", ["yaml", 10_000]));
  const node =
    (...args: string[]) =>
    (): string =>
      run("node", args);
  return [
    {
      work: "`validate`, 10,000 documents",
      against: "parsing with `yaml`",
      ratioAtMost: 2,
      ...race(3, node(CLI, "validate", file), node("-e", PARSE_ONLY, file)),
    },
    { work: "`--help`", against: "`node -e 0`", ratioAtMost: 3, ...race(21, node(CLI, "--help"), node("-e", "0")) },
  ];
}
