import { readFileSync } from "node:fs";
import { join } from "node:path";
import { descriptionIn, type StackDescription } from "../../core/contract/stack-description";
import { childOf, type Fields, listAt } from "../../core/basics/values";

export const CONFIG_FILE = "cdk.tf.json";

export interface SynthesizedStack {
  /** Where Terraform runs. */
  readonly directory: string;
  /** The whole of cdk.tf.json. */
  readonly config: Fields;
  readonly description: StackDescription;
}

/** A stack together with its dependencies in the app. */
export interface AppStack extends SynthesizedStack {
  /** The names of the stacks that must be deployed before it, directly or through others. */
  readonly dependencies: readonly string[];
  /** Synth's warnings, each with the path of its construct. */
  readonly warnings: readonly string[];
}

/** The stack in a directory, or `undefined` if it is not one of this library's. */
export function readStack(directory: string): SynthesizedStack | undefined {
  const file = join(directory, CONFIG_FILE);
  const config = JSON.parse(readFileSync(file, "utf8")) as Fields;
  const description = descriptionIn(config, file);
  return description && { directory, config, description };
}

/** The addresses that a configuration's blocks of these types take objects away from. */
export function vacatedAddresses(config: Fields, ...types: ("moved" | "removed")[]): Set<string> {
  return new Set(types.flatMap((type) => listAt(config, [type])).map((block) => String(childOf(block, "from"))));
}
