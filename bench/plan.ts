import { join } from "node:path";
import { BareStack, terraform } from "./bare";
import { race, type Row, runApp, scratchDirectory } from "./measure";

export const PLAN_TENANTS = { ours: "tenant-typed", theirs: "tenant-hcl" };

const COUNT = 200;

/** A plan with no changes, beside the same manifests in HCL. */
export function planRows(): Row[] {
  const outdir = scratchDirectory();
  const typed = join(outdir, "stacks", "bench");
  runApp("typed", [COUNT, PLAN_TENANTS.ours], outdir);
  terraform(typed, "init");
  const bare = new BareStack(PLAN_TENANTS.theirs, typed);
  bare.declare(COUNT);
  for (const directory of [typed, bare.directory]) terraform(directory, "apply", "-auto-approve");

  const plan = (directory: string) => (): string => terraform(directory, "plan", "-detailed-exitcode");
  const work = `\`terraform plan\`, ${COUNT} objects`;
  return [{ work, against: "plain HCL", ratioAtMost: 1.7, ...race(7, plan(typed), plan(bare.directory)) }];
}
