import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import type { IStackSynthesizer, TerraformStack } from "cdktf";
import { PROVIDER_LOCK_FILE } from "../../core/contract/provider-lock";
import { SANDBOX_VARIABLE } from "../../core/contract/sandbox-settings";
import { setting } from "../props";

/** A term of a constraint that allows nothing after version 2: `2.4.1`, `~> 2.4`, `<= 2.4`, `< 2.5` or `< 3`. */
const CEILING = String.raw`(=|~>|<=)?\s*2\.\d|<\s*2\.[1-9]|<\s*3(\.0){0,2}\s*(,|$)`;

/** The constraint for alekc/kubectl. Terraform takes the newest version that it allows, and our checks rely on how 2 behaves. */
export const providerVersionSetting = setting(
  { forbidden: /[^\w\s.,~<>=!-]|^\D*$/, problem: 'is not a version constraint; write it like "2.4.1" or "~> 2.0"' },
  {
    forbidden: new RegExp(String.raw`^(?!(.*,)?\s*(${CEILING}))`),
    problem: 'allows a major version other than 2, which is untested; remove it, or write it like "2.4.1" or "~> 2.4"',
  },
);

/** The stack's synthesizer, which then also copies the project's lock file, if there is one, to the stack's folder. */
export function withProviderLock(stack: TerraformStack): IStackSynthesizer {
  const { synthesizer } = stack;
  return {
    synthesize(session) {
      synthesizer.synthesize(session);
      // A sandbox has its own builds of the providers, with other checksums.
      if (process.env[SANDBOX_VARIABLE] || !existsSync(PROVIDER_LOCK_FILE)) return;
      const { workingDirectory } = session.manifest.forStack(stack);
      copyFileSync(PROVIDER_LOCK_FILE, join(session.outdir, workingDirectory, PROVIDER_LOCK_FILE));
    },
  };
}
