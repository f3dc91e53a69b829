import { chmodSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { App, type TerraformStack } from "cdktf";

/** Lets only this user into the stack's directory. The engine leaves secrets there, in a saved plan and `errored.tfstate`. */
export function closeDirectory(stack: TerraformStack): void {
  const { outdir, manifest } = App.of(stack);
  const directory = join(outdir, manifest.forStack(stack).workingDirectory);
  mkdirSync(directory, { recursive: true });
  chmodSync(directory, 0o700);
}
