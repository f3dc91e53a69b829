import fs from "node:fs";
import path from "node:path";
import type { Report } from "../../core/review/report";
import type { Deployment } from "./deployment";
import { succeed, type TenantRunOptions } from "./sandbox";

/** Runs `cdktf-devspace` in a project whose app stands for what the deployment last synthesized, which saves a second. */
export function cli(deployment: Deployment, args: string[], options?: TenantRunOptions) {
  return deployment.tenant.cli(args, inProject(deployment, options));
}

/** The options with which `cli` runs the command. */
export function inProject(deployment: Deployment, options: TenantRunOptions = {}) {
  const { outdir, engine } = deployment;
  const project = `${outdir}-project`;
  fs.mkdirSync(project, { recursive: true });
  const app = `tar -C '${outdir}' --exclude=.terraform --exclude='*plan' -c manifest.json stacks | tar -C "$CDKTF_OUTDIR" -x`;
  fs.writeFileSync(path.join(project, "cdktf.json"), JSON.stringify({ app }));
  const env = { CDKTF_OUTPUT: outdir, TERRAFORM_BINARY_NAME: engine, ...deployment.env, ...options.env };
  return { ...options, cwd: project, env };
}

export async function report(deployment: Deployment, args: string[] = [], options?: TenantRunOptions): Promise<Report> {
  return JSON.parse(await succeed(cli(deployment, ["diff", deployment.stackName, "--format=json", ...args], options)));
}

/** Each risk as `class object path`. */
export function risksOf({ risks }: Report) {
  return risks.map(({ risk, object, path }) => [risk, object, path].filter(Boolean).join(" "));
}
