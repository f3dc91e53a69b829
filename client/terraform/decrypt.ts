import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../core/basics/user-error";
import { valueAt } from "../../core/basics/values";
import { terraformVariable } from "../api/access";
import { privateDirectory } from "../process/private-directory";
import { CONFIG_FILE, type SynthesizedStack } from "../app/synthesized";
import { engineName, runEngine } from "./engine";

/** Checks that a state that OpenTofu encrypted can be decrypted, and throws with the remedy if not. */
export function checkCanDecrypt({ description: { name, state } }: SynthesizedStack): void {
  const refusal = (remedy: string): UserError =>
    new UserError(`OpenTofu has encrypted the state of ${name}; ${remedy}`);
  if (state.passphraseVariable === undefined) throw refusal("give the stack its state.encryption.passphrase");
  if (/terraform[^/\\]*$/.test(engineName())) throw refusal("set TERRAFORM_BINARY_NAME=tofu to read it");
  if (!terraformVariable(state.passphraseVariable)) throw refusal(`set TF_VAR_${state.passphraseVariable} to read it`);
}

/** Has OpenTofu decrypt a state with the stack's own settings. The plain text never touches the disk. */
export async function decryptState({ config, description }: SynthesizedStack, encrypted: string): Promise<string> {
  const directory = privateDirectory();
  const terraform = { encryption: valueAt(config, ["terraform", "encryption"]) };
  const variable = { [description.state.passphraseVariable ?? ""]: { type: "string", sensitive: true } };
  writeFileSync(join(directory, CONFIG_FILE), JSON.stringify({ terraform, variable }));
  writeFileSync(join(directory, "terraform.tfstate"), encrypted);
  try {
    return await runEngine({ directory }, ["state", "pull", "-no-color"], { env: { TF_WORKSPACE: undefined } });
  } finally {
    rmSync(directory, { recursive: true });
  }
}
