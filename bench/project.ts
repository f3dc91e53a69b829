import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, ROOT, run, scratchDirectory } from "./measure";

const MODULES = join(ROOT, "node_modules");
const STOCK_TEMPLATE = join(MODULES, "@cdktf", "cli-core", "templates", "typescript");
const { app: APP } = JSON.parse(readFileSync(join(ROOT, "cdktf.json"), "utf8")) as { app: string };

/** A project from cdktf's own template, with one stack, `bench`. */
export class Project {
  private readonly cwd = scratchDirectory();
  private readonly env: NodeJS.ProcessEnv;
  /** Where Terraform runs. */
  readonly stackDirectory = join(this.cwd, "cdktf.out", "stacks", "bench");

  constructor(
    private readonly tenant: string,
    env: NodeJS.ProcessEnv = {},
  ) {
    const { cwd } = this;
    this.env = { ...env, CDKTF_OUTPUT: join(cwd, "cdktf.out") };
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
  }

  /** Writes an app with `count` objects, of which the first has this size. */
  declare(count: number, size: string): void {
    writeFileSync(
      join(this.cwd, "main.ts"),
      `import { App } from "cdktf";
import * as library from ${JSON.stringify(join(ROOT, "dist", "constructs"))};
const { manifests } = require(${JSON.stringify(join(__dirname, "apps", "objects.js"))});

const app = new App();
const stack = new library.TenantStack(app, "bench", { tenant: "${this.tenant}", state: { bucket: "bench" } });
const objects = manifests(${count});
objects[0].spec.size = "${size}";
for (const { kind, metadata, spec } of objects) new (library as any)[kind](stack, metadata.name, spec);
app.synth();
`,
    );
  }

  /** Writes the stack for plain Terraform, which our command does not. */
  synthesize(): void {
    run("sh", ["-c", APP], { cwd: this.cwd, env: { ...this.env, CDKTF_OUTDIR: this.env.CDKTF_OUTPUT } });
  }

  cdktf(...args: string[]): string {
    return run(join(MODULES, ".bin", "cdktf"), args, { cwd: this.cwd, env: this.env });
  }

  /** Runs our command, with the app command that `init` writes. */
  command(...args: string[]): string {
    return run("node", [CLI, ...args], { cwd: this.cwd, env: { ...this.env, CDKTF_APP: APP } });
  }
}
