import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./project";
import { succeed, type Tenant } from "./sandbox";
import { scratchFile } from "./synth";

/** Compiles a module against the published types, as in a project that has installed the package. */
export function compileAgainstPackage(tenant: Tenant, code: string) {
  const file = scratchFile("module.ts", code);
  const compilerOptions = {
    ...{
      strict: true,
      noEmit: true,
      noUnusedLocals: true,
      skipLibCheck: true,
      target: "es2022",
      module: "node20",
      types: [],
    },
    paths: {
      "cdktf-devspace": [path.join(ROOT, "dist/constructs/index.d.ts")],
      cdktf: [path.join(ROOT, "node_modules/cdktf")],
      constructs: [path.join(ROOT, "node_modules/constructs")],
    },
  };
  fs.writeFileSync(path.join(path.dirname(file), "tsconfig.json"), JSON.stringify({ compilerOptions }));
  return succeed(tenant.run(process.execPath, [require.resolve("typescript/bin/tsc"), "-p", path.dirname(file)]));
}
