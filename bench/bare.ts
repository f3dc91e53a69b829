import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run, runApp, scratchDirectory } from "./measure";

interface Config {
  readonly terraform: {
    readonly backend: { readonly s3: object };
    readonly required_providers: { readonly kubectl: object };
  };
  readonly provider: { readonly kubectl: readonly object[] };
  readonly variable: object;
}

export function terraform(cwd: string, ...args: string[]): string {
  return run("terraform", args, { cwd });
}

/** The benchmarks' manifests in plain HCL, with nothing of the library. */
export class BareStack {
  readonly directory = scratchDirectory();

  /** Takes the connection and the kind of backend from the synthesized stack in `model`. */
  constructor(
    private readonly tenant: string,
    model: string,
  ) {
    const {
      terraform: settings,
      provider,
      variable,
    } = JSON.parse(readFileSync(join(model, "cdk.tf.json"), "utf8")) as Config;
    const backend = { s3: { ...settings.backend.s3, key: `${tenant}.tfstate` } };
    const required_providers = { kubectl: settings.required_providers.kubectl };
    // That argument is how the stack makes the provider wait for its checks.
    const kubectl = { ...provider.kubectl[0], apply_retry_count: undefined };
    const setup = { terraform: { backend, required_providers }, provider: { kubectl }, variable };
    writeFileSync(join(this.directory, "setup.tf.json"), JSON.stringify(setup));
    terraform(this.directory, "init");
  }

  /** Writes `count` objects, of which the first has this size. */
  declare(count: number, size = "10Gi"): void {
    const objects = runApp("print", ["hcl", count, this.tenant]).replace("size: 10Gi", `size: ${size}`);
    writeFileSync(join(this.directory, "objects.tf"), objects);
  }
}
