import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../core/basics/user-error";
import { type Fields, valueAt } from "../../core/basics/values";
import { listOf } from "../../core/basics/wording";
import { PROVIDER_LOCK_FILE } from "../../core/contract/provider-lock";
import { SANDBOX_VARIABLE } from "../../core/contract/sandbox-settings";
import { synthesizeApp } from "../../client/app/synthesize";
import { CONFIG_FILE } from "../../client/app/synthesized";
import { privateDirectory } from "../../client/process/private-directory";
import { printProgress } from "../../client/process/terminal";
import { runEngine } from "../../client/terraform/engine";

const SYSTEMS = ["linux_amd64", "linux_arm64", "darwin_amd64", "darwin_arm64", "windows_amd64"];

/** An entry of `required_providers`. */
interface Requirement {
  readonly source: string;
  readonly version?: string;
}

/** Writes the project's lock file anew, with the newest version of each provider that all stacks allow. */
export async function lockProviders(): Promise<void> {
  if (process.env[SANDBOX_VARIABLE]) {
    throw new UserError("a sandbox has its own builds of the providers, with other checksums; run this outside it");
  }
  const stacks = await synthesizeApp();
  if (stacks.length === 0) throw new UserError("the app has no DevSpace stack; add a TenantStack to it");
  // A configuration of nothing but the requirements needs no state, variable or login.
  const directory = privateDirectory();
  const terraform = { required_providers: mergeRequirements(stacks.map(({ config }) => config)) };
  writeFileSync(join(directory, CONFIG_FILE), JSON.stringify({ terraform }));

  printProgress(`Downloading the providers for ${listOf(SYSTEMS, "and")}`);
  await runEngine({ directory }, ["providers", "lock", "-no-color", ...SYSTEMS.map((system) => `-platform=${system}`)]);
  copyFileSync(join(directory, PROVIDER_LOCK_FILE), PROVIDER_LOCK_FILE);
  printProgress(`Wrote ${PROVIDER_LOCK_FILE}. Commit it`);
}

function mergeRequirements(configs: readonly Fields[]): Record<string, Requirement> {
  const merged: Record<string, Requirement> = {};
  for (const config of configs) {
    const required = valueAt(config, ["terraform", "required_providers"]) as Record<string, Requirement>;
    for (const [name, { source, version }] of Object.entries(required)) {
      merged[name] = { source, version: [merged[name]?.version, version].filter(Boolean).join(", ") || undefined };
    }
  }
  return merged;
}
