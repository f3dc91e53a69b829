import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { StackDescription } from "../../platform/stack-description";
import { type Fields, valueAt } from "../../platform/values";

export const CONFIG_FILE = "cdk.tf.json";

export interface SynthesizedStack {
  /** Where Terraform runs. */
  readonly directory: string;
  /** The whole of cdk.tf.json. */
  readonly config: Fields;
  readonly description: StackDescription;
}

/** The stack in a directory, or `undefined` if it is not one of this library's. */
export function readStack(directory: string): SynthesizedStack | undefined {
  const config = JSON.parse(readFileSync(join(directory, CONFIG_FILE), "utf8")) as Fields;
  const description = valueAt(config, ["//", "devspace"]) as StackDescription | undefined;
  return description && { directory, config, description };
}
