import fs from "node:fs";
import { join } from "node:path";
import { UserError } from "../../core/basics/user-error";
import type { AppStack } from "../app/synthesized";
import { privateDirectory } from "../process/private-directory";
import { decryptState } from "./decrypt";
import { EngineError } from "./engine";
import { runWithLock } from "./locked-run";

/** Where the engine leaves a state that it could not save. */
const UNSAVED_STATE = "errored.tfstate";

export interface UnsavedState {
  readonly file: string;
  readonly writtenAt: Date;
}

/** Moves the file to where the cdktf CLI would have left it, since the stack's private directory goes with the command. */
export function keepUnsavedState({ directory, publicDirectory }: AppStack): void {
  const file = join(directory, UNSAVED_STATE);
  if (!fs.existsSync(file)) return;
  fs.chmodSync(file, 0o600);
  fs.mkdirSync(publicDirectory, { recursive: true });
  fs.renameSync(file, join(publicDirectory, UNSAVED_STATE));
}

export function findUnsavedState({ publicDirectory }: AppStack): UnsavedState | undefined {
  const file = join(publicDirectory, UNSAVED_STATE);
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  return stats && { file, writtenAt: stats.mtime };
}

/** A deploy from the older state would make the other resources again, and so change every generated password. */
export function requireSavedState(stack: AppStack): void {
  const [unsaved, { name }] = [findUnsavedState(stack), stack.description];
  if (!unsaved) return;
  throw new UserError(
    `a deploy of ${name} could not save its state, and left it in ${unsaved.file}; run \`cdktf-devspace unlock ${name}\`, which saves it`,
  );
}

/** Writes the file to the bucket of an initialized stack. The engine refuses it if the bucket has a later state. */
export async function pushUnsavedState(stack: AppStack, { file }: UnsavedState): Promise<void> {
  let readable = file;
  if (stack.description.state.passphraseVariable !== undefined) {
    // OpenTofu encrypts the file, but pushes only plain text.
    readable = join(privateDirectory(), UNSAVED_STATE);
    fs.writeFileSync(readable, await decryptState(stack, fs.readFileSync(file, "utf8")));
  }
  await runWithLock(stack, ["state", "push", "-no-color", readable]).catch((error: unknown) => {
    if (!(error instanceof EngineError) || !/serial|lineage/.test(error.output)) throw error;
    throw new UserError(`the state in the bucket has changed since ${file} was written; delete that file, and deploy`);
  });
}
