import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { valueAt } from "../../core/basics/values";
import { CONFIG_FILE, type SynthesizedStack } from "../app/synthesized";
import { privateDirectory } from "../process/private-directory";
import { dataDirectory, runEngine } from "./engine";

const PULL = ["state", "pull", "-no-color"];

/**
 * The stack's parsed state file, or `undefined` before its first deploy. This takes no lock, so it also works while a
 * plan holds one.
 */
export async function pullState(stack: SynthesizedStack): Promise<unknown> {
  // Only the stack's own directory has its variable files, and gives errors that name the user's files.
  const inPlace = (): Promise<string> => runEngine(stack.directory, PULL);
  const isInBucket = valueAt(stack.config, ["terraform", "backend", "s3"]) !== undefined;
  const text = await (isInBucket ? pullWithoutProviders(stack).catch(inPlace) : inPlace());
  return text.trim() === "" ? undefined : JSON.parse(text);
}

/**
 * Pulls from a directory that has only the stack's backend. Beside a lock file, the engine first computes the checksum
 * of every provider, although it starts none. That takes several times as long as the pull.
 */
function pullWithoutProviders({ directory, config: { terraform, variable } }: SynthesizedStack): Promise<string> {
  const scratch = privateDirectory();
  writeFileSync(join(scratch, CONFIG_FILE), JSON.stringify({ terraform, variable }));
  return runEngine(scratch, PULL, { TF_DATA_DIR: dataDirectory(directory) });
}
