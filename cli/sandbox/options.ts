import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { DEFAULT_PLATFORM, type Platform } from "../../core/platform/releases";
import { UserError } from "../../core/basics/user-error";
import type { Upstream } from "../../sandbox/api/upstream";
import type { SandboxOptions } from "../../sandbox/start";
import { isInProject, readProject } from "../../client/app/project";
import { synthesizeApp } from "../../client/app/synthesize";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { printProgress } from "../../client/process/terminal";

export interface SandboxFlags {
  readonly tenant?: readonly string[];
  readonly platform?: Platform;
  readonly definitions?: string;
  readonly cozystackApi?: string;
  readonly cozystackSource?: string;
}

export async function chooseOptions(flags: SandboxFlags): Promise<SandboxOptions> {
  const upstream = chooseUpstream(flags);
  const definitions = flags.definitions === undefined ? undefined : path.resolve(flags.definitions);
  return { ...(await chooseTenants(flags)), upstream, definitions };
}

function chooseUpstream({ cozystackApi: program, cozystackSource: source }: SandboxFlags): Upstream | undefined {
  if (program === undefined && source === undefined) return undefined;
  if (program === undefined || source === undefined) {
    throw new UserError(
      "--cozystack-api and --cozystack-source must be used together. Pass both, from the same release.",
    );
  }
  return { program: path.resolve(program), source: path.resolve(source) };
}

/** The tenants and platform from the flags, or without `--tenant`, from the app in the current directory. */
async function chooseTenants({ tenant, platform }: SandboxFlags): Promise<SandboxOptions> {
  if (tenant) return { platform: platform ?? DEFAULT_PLATFORM, tenants: [...new Set(tenant)] };
  if (!isInProject()) {
    throw new UserError(`there is no cdktf project in ${process.cwd()} to take tenants from. Pass --tenant NAME.`);
  }
  printProgress("Synthesizing the app to find its tenants");
  const stacks = (await synthesizeAside()).map(({ description }) => description);
  if (stacks.length === 0) throw new UserError("the app has no TenantStack to take a tenant from. Pass --tenant NAME.");

  const platforms = [...new Set(stacks.map((stack) => stack.platform))];
  if (!platform && platforms.length > 1) {
    throw new UserError(
      `the app's stacks target the platforms ${platforms.join(" and ")}, but a sandbox runs only one platform. Choose with --platform.`,
    );
  }
  const tenants = [...new Set(stacks.map((stack) => stack.tenant))];
  return { platform: platform ?? platforms[0] ?? DEFAULT_PLATFORM, tenants };
}

/** Synthesizes into a temporary directory, since a real deploy or another sandbox may be using the project's output. */
async function synthesizeAside(): Promise<SynthesizedStack[]> {
  // Not `privateDirectory`, whose signal handlers would end the process before the sandbox has stopped.
  const outdir = fs.mkdtempSync(path.join(os.tmpdir(), "devspace-synth-"));
  try {
    return await synthesizeApp({ ...readProject(), outdir });
  } finally {
    fs.rmSync(outdir, { recursive: true });
  }
}
