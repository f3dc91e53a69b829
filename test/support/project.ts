import fs from "node:fs";
import path from "node:path";
import type { Tenant, TenantRunOptions } from "./sandbox";

export const ROOT = path.join(__dirname, "..", "..");

/** A cdktf project of plain JavaScript on the compiled library, for tests of the real `cdktf` command. */
export class Project {
  readonly directory: string;
  readonly outdir: string;

  constructor(readonly tenant: Tenant) {
    this.directory = fs.mkdtempSync(path.join(tenant.directory, "project-"));
    this.outdir = path.join(this.directory, "cdktf.out");
    const settings = { language: "typescript", app: "node main.js", projectId: "test", sendCrashReports: "false" };
    fs.writeFileSync(path.join(this.directory, "cdktf.json"), JSON.stringify(settings));
    this.install(ROOT);
  }

  /** Makes the app and the command come from this built copy of the package. */
  install(root: string) {
    for (const folder of ["dist", "node_modules"]) {
      const link = path.join(this.directory, folder);
      if (fs.existsSync(link)) fs.unlinkSync(link);
      fs.symlinkSync(path.join(root, folder), link);
    }
    return this;
  }

  /** Writes the app. `code` sees `app`, `lib` (the library) and `props` (a stack's tenant and state). */
  write(code: string) {
    const lines = [
      'const app = new (require("cdktf").App)();',
      'const lib = require("./dist/constructs");',
      `const props = ${JSON.stringify({ tenant: this.tenant.name, state: { bucket: "acme-state" } })};`,
      code,
      "app.synth();",
    ];
    fs.writeFileSync(path.join(this.directory, "main.js"), lines.join("\n"));
    return this;
  }

  cdktf(args: string[], options?: TenantRunOptions) {
    return this.tenant.run(path.join(ROOT, "node_modules", ".bin", "cdktf"), args, this.inside(options));
  }

  cli(args: string[], options?: TenantRunOptions) {
    return this.tenant.run(process.execPath, ["dist/cli/main.js", ...args], this.inside(options));
  }

  private inside(options: TenantRunOptions = {}) {
    return { ...options, cwd: this.directory, env: { CDKTF_OUTPUT: this.outdir, FORCE_COLOR: "0", ...options.env } };
  }
}
