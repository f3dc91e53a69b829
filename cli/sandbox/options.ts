import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { DEFAULT_PLATFORM, type Platform } from "../../platform/releases";
import { UserError } from "../../platform/user-error";
import type { SandboxOptions } from "../../sandbox/start";
import { isInProject, readProject } from "../stack/project";
import { synthesizeApp } from "../stack/synthesize";
import type { SynthesizedStack } from "../stack/synthesized";
import { printProgress } from "../terminal";

export interface SandboxFlags {
  readonly tenant?: readonly string[];
  readonly platform?: Platform;
}

/** What the flags ask for, or without `--tenant`, what the app in the current directory needs. */
export async function chooseOptions({ tenant, platform }: SandboxFlags): Promise<SandboxOptions> {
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
      `the app's stacks target the platforms ${platforms.join(" and ")}, and a sandbox serves one. Choose with --platform.`,
    );
  }
  const tenants = [...new Set(stacks.map((stack) => stack.tenant))];
  return { platform: platform ?? platforms[0] ?? DEFAULT_PLATFORM, tenants };
}

/** Leaves the project's own output alone, since a real deploy or another sandbox may be using it. */
async function synthesizeAside(): Promise<SynthesizedStack[]> {
  // Not `privateDirectory`, whose signal handlers would end the process before the sandbox has stopped.
  const outdir = fs.mkdtempSync(path.join(os.tmpdir(), "devspace-synth-"));
  try {
    return await synthesizeApp({ ...readProject(), outdir });
  } finally {
    fs.rmSync(outdir, { recursive: true });
  }
}
