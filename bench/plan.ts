import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { race, type Row, run, runApp, scratchDirectory } from "./measure";

export const PLAN_TENANTS = { ours: "tenant-typed", theirs: "tenant-hcl" };

const SIZES = [50, 200, 500];
const TARGETS = new Map([[200, 1.25]]);

interface Config {
  readonly terraform: {
    readonly backend: { readonly s3: object };
    readonly required_providers: { readonly kubectl: object };
  };
  readonly provider: { readonly kubectl: readonly object[] };
  readonly variable: object;
}

/** Plans with no changes, of a stack that grows through the sizes, beside the same manifests in HCL. */
export function planRows(): Row[] {
  const [outdir, plain] = [scratchDirectory(), scratchDirectory()];
  const typed = join(outdir, "stacks", "bench");
  const terraform = (cwd: string, ...args: string[]): string => run("terraform", args, { cwd });

  return SIZES.map((count) => {
    runApp("typed", [count, PLAN_TENANTS.ours], outdir);
    writeFileSync(join(plain, "objects.tf"), runApp("print", ["hcl", count, PLAN_TENANTS.theirs]));
    writeFileSync(join(plain, "setup.tf.json"), sameSetup(readFileSync(join(typed, "cdk.tf.json"), "utf8")));
    for (const directory of [typed, plain]) {
      terraform(directory, "init");
      terraform(directory, "apply", "-auto-approve");
    }
    const plan = (directory: string) => (): string => terraform(directory, "plan", "-detailed-exitcode");
    const work = `\`terraform plan\`, ${count} objects`;
    return {
      work,
      against: "plain HCL",
      ratioAtMost: TARGETS.get(count),
      ...race(count > 200 ? 3 : 7, plan(typed), plan(plain)),
    };
  });
}

/** The stack's connection and kind of backend, with nothing else of the library. */
function sameSetup(synthesized: string): string {
  const { terraform, provider, variable } = JSON.parse(synthesized) as Config;
  const backend = { s3: { ...terraform.backend.s3, key: "hcl.tfstate" } };
  const required_providers = { kubectl: terraform.required_providers.kubectl };
  // That argument is how the stack makes the provider wait for its checks.
  const kubectl = { ...provider.kubectl[0], apply_retry_count: undefined };
  return JSON.stringify({
    terraform: { backend, required_providers },
    provider: { kubectl },
    variable,
  });
}
