import { copyFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, race, ROOT, type Row, run, scratchDirectory } from "./measure";

export const DIFF_TENANT = "tenant-diff";

/** By the number of objects. */
const TARGETS = new Map([
  [10, 1 / 3],
  [200, 1 / 2],
]);

const MODULES = join(ROOT, "node_modules");
const STOCK_TEMPLATE = join(MODULES, "@cdktf", "cli-core", "templates", "typescript");

/** A warm review of one edit to a deployed stack, beside `cdktf diff` in a project from cdktf's own template. */
export function diffRows(): Row[] {
  const cwd = scratchDirectory();
  symlinkSync(MODULES, join(cwd, "node_modules"));
  copyFileSync(join(STOCK_TEMPLATE, "tsconfig.json"), join(cwd, "tsconfig.json"));
  const settings = {
    language: "typescript",
    app: "npx ts-node main.ts",
    projectId: "bench",
    sendCrashReports: "false",
  };
  writeFileSync(join(cwd, "cdktf.json"), JSON.stringify(settings));
  writeFileSync(join(cwd, "package.json"), "{}");

  const env = { CDKTF_OUTPUT: join(cwd, "cdktf.out") };
  const cdktf = (...args: string[]): string => run(join(MODULES, ".bin", "cdktf"), args, { cwd, env });
  const review = (): string =>
    run("node", [CLI, "diff", "bench"], { cwd, env: { ...env, CDKTF_APP: "node --import tsx main.ts" } });

  return [...TARGETS].map(([count, ratioAtMost]) => {
    writeFileSync(join(cwd, "main.ts"), app(count, "10Gi"));
    cdktf("deploy", "bench", "--auto-approve");
    writeFileSync(join(cwd, "main.ts"), app(count, "20Gi"));
    return {
      work: `\`diff\`, ${count} objects`,
      against: "`cdktf diff` with ts-node",
      ratioAtMost,
      ...race(
        5,
        () => expectIn(review(), ": 1 to update\n"),
        () => expectIn(cdktf("diff", "bench", "--no-color"), " 1 to change"),
      ),
    };
  });
}

/** A run that missed the edit would be quick for the wrong reason. */
function expectIn(output: string, text: string): void {
  if (!output.includes(text)) throw new Error(`expected "${text}" in:\n${output}`);
}

function app(count: number, size: string): string {
  return `import { App } from "cdktf";
import * as library from ${JSON.stringify(join(ROOT, "dist", "constructs"))};
const { manifests } = require(${JSON.stringify(join(__dirname, "apps", "objects.js"))});

const app = new App();
const stack = new library.TenantStack(app, "bench", { tenant: "${DIFF_TENANT}", state: { bucket: "bench" } });
const objects = manifests(${count});
objects[0].spec.size = "${size}";
for (const { kind, metadata, spec } of objects) new (library as any)[kind](stack, metadata.name, spec);
app.synth();
`;
}
