import { copyFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../core/basics/user-error";
import { type Fields, valueAt } from "../../core/basics/values";
import { CONFIG_FILE, isVariablesFile, type SynthesizedStack } from "../app/synthesized";
import { privateDirectory } from "../process/private-directory";
import { EngineError, findDataDirectory, findEngine, runEngine } from "./engine";

/**
 * The parsed state file of an initialized stack, or `undefined` before its first deploy. This takes no lock, so it also
 * works while a plan holds one.
 */
export async function pullState(stack: SynthesizedStack): Promise<unknown> {
  const { terraform, variable } = stack.config;
  if (valueAt(terraform, ["backend", "s3"]) === undefined) {
    throw new UserError(`${stack.description.name} has a backend other than S3; remove it, and set the stack's state`);
  }
  // Beside a lock file, the engine first computes the checksum of every provider, which takes several times as long.
  const directory = privateDirectory();
  const settings = { ...(terraform as Fields), required_version: undefined };
  writeFileSync(join(directory, CONFIG_FILE), JSON.stringify({ terraform: settings, variable }));
  // The state's passphrase may be in one of these.
  for (const name of readdirSync(stack.directory).filter(isVariablesFile)) {
    copyFileSync(join(stack.directory, name), join(directory, name));
  }
  const place = { directory, dataDirectory: findDataDirectory(stack) };
  const engine = findEngine(stack);
  const text = await runEngine(place, ["state", "pull", "-no-color"], { engine }).catch((error: unknown) => {
    if (!(error instanceof EngineError) || !error.output.includes("Backend initialization required")) throw error;
    throw new UserError(
      `\`${engine}\` on PATH cannot read the state of ${stack.description.name}, which another version has initialized; set TERRAFORM_BINARY_NAME to the program that you run`,
    );
  });
  return text.trim() === "" ? undefined : JSON.parse(text);
}
