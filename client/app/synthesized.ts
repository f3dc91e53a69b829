import { readFileSync } from "node:fs";
import { join } from "node:path";
import { descriptionIn, type StackDescription } from "../../core/contract/stack-description";
import type { Fields } from "../../core/basics/values";

export const CONFIG_FILE = "cdk.tf.json";

/** Whether the engine takes values of variables from a file of this name. */
export function isVariablesFile(name: string): boolean {
  return /\.tfvars(\.json)?$/.test(name);
}

export interface SynthesizedStack {
  /** Where Terraform runs. */
  readonly directory: string;
  /** Set once a command has initialized the stack. A hook finds it as the engine does. */
  readonly dataDirectory?: string;
  /** The whole of cdk.tf.json. */
  readonly config: Fields;
  readonly description: StackDescription;
}

/** A stack that a command has synthesized for itself. No other process uses its `directory`. */
export interface AppStack extends SynthesizedStack {
  /** Where the cdktf CLI has the stack, such as cdktf.out/stacks/prod. It need not exist. */
  readonly publicDirectory: string;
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
