import { rmSync } from "node:fs";
import { loadStack } from "../../client/app/synthesize";
import type { AppStack } from "../../client/app/synthesized";
import { ask, hasTerminal } from "../../client/process/question";
import { printable, printJson, printProgress, printResult } from "../../client/process/terminal";
import { EngineError, runEngine } from "../../client/terraform/engine";
import { initialize } from "../../client/terraform/initialize";
import { runWithLock } from "../../client/terraform/locked-run";
import { pullState } from "../../client/terraform/pull-state";
import { findUnsavedState, pushUnsavedState } from "../../client/terraform/unsaved-state";
import { UserError } from "../../core/basics/user-error";
import { listOf } from "../../core/basics/wording";
import { describeLock, type Lock, parseLockError } from "../../core/terraform/lock";
import { readRecorded, type Recorded } from "../../core/terraform/recorded";
import type { Format } from "../lib/options";

export interface UnlockFlags {
  readonly autoApprove?: boolean;
  readonly format: Format;
}

/** What was repaired. This is the command's JSON, which is a public format. */
interface Repairs {
  readonly stack: string;
  readonly lock: Lock | null;
  /** `discarded` if the stack has been deployed since. */
  readonly unsavedState: "saved" | "discarded" | null;
  /** The keys of the objects that are no longer marked for replacement. */
  readonly untainted: readonly string[];
}

/** Says what is wrong, and returns once the user has agreed to the repair. */
type Confirm = (finding: string, question: string) => Promise<void>;

/** Repairs all that a killed deploy can leave in the way of the next. It changes no live object. */
export async function unlock(name: string, { autoApprove, format }: UnlockFlags): Promise<void> {
  const stack = await initialize(await loadStack(name));
  const confirm: Confirm = async (finding, question) => {
    printProgress(finding);
    if (autoApprove) return;
    if (!hasTerminal()) throw new UserError("there is no terminal to ask on; to go on anyway, add --auto-approve");
    const answer = await ask(`${question} Type yes to go on:`);
    if (answer.toLowerCase() !== "yes") throw new UserError("the answer was not yes, so that was left as it is");
  };
  // Each step needs the one before it: a push takes the lock, and the pushed state may have a tainted object.
  const lock = await removeLock(stack, confirm);
  const unsavedState = await settleUnsavedState(stack, confirm);
  const repairs = { stack: name, lock, unsavedState, untainted: await untaintObjects(stack, confirm) };
  if (format === "json") printJson(repairs);
  else printResult(printable(describeRepairs(repairs)));
}

async function removeLock(stack: AppStack, confirm: Confirm): Promise<Lock | null> {
  const lock = await findLock(stack);
  if (!lock) return null;
  await confirm(
    `warning: ${describeLock(stack.description.name, lock, Date.now())}`,
    "If that deploy still runs, a second one can corrupt the state. Remove the lock?",
  );
  // The engine checks the id, so a lock that another deploy has taken meanwhile stays.
  await runEngine(stack, ["force-unlock", "-no-color", "-force", lock.id]);
  return lock;
}

/** Only the engine can read a lock in DynamoDB. It shows one when a command fails to take it, and this one changes nothing. */
async function findLock(stack: AppStack): Promise<Lock | undefined> {
  try {
    await runWithLock(stack, ["untaint", "-no-color", "-allow-missing", "terraform_data.devspace_no_such_resource"]);
    return undefined;
  } catch (error) {
    const lock = error instanceof EngineError ? parseLockError(error.output) : undefined;
    if (!lock) throw error;
    return lock;
  }
}

async function settleUnsavedState(stack: AppStack, confirm: Confirm): Promise<Repairs["unsavedState"]> {
  const unsaved = findUnsavedState(stack);
  if (!unsaved) return null;
  const finding = `A deploy could not save its state, and left it in ${unsaved.file}.`;
  // The engine compares serials, but each failed attempt to save has raised the file's.
  const { lastDeploy } = (await readState(stack)).memory;
  const isOutdated = lastDeploy !== undefined && new Date(lastDeploy.at) > unsaved.writtenAt;
  if (isOutdated) {
    await confirm(`${finding} ${lastDeploy.by} has deployed since, at ${lastDeploy.at}.`, "Delete the outdated file?");
  } else {
    await confirm(finding, "Save it to the bucket?");
    await pushUnsavedState(stack, unsaved);
  }
  // It holds secrets.
  rmSync(unsaved.file);
  return isOutdated ? "discarded" : "saved";
}

async function untaintObjects(stack: AppStack, confirm: Confirm): Promise<string[]> {
  const tainted = (await readState(stack)).objects.filter(({ isTainted }) => isTainted);
  const keys = tainted.map(({ key }) => key);
  if (keys.length === 0) return [];
  await confirm(`The state has ${listOf(keys, "and")} as tainted, to be deleted and made again.`, "Remove that mark?");
  for (const { address } of tainted) await runWithLock(stack, ["untaint", "-no-color", address]);
  return keys;
}

async function readState(stack: AppStack): Promise<Recorded> {
  return readRecorded(await pullState(stack), stack.description, stack.config);
}

function describeRepairs({ stack, lock, unsavedState, untainted }: Repairs): string {
  return [
    lock ? `${stack} is unlocked` : `${stack} is not locked`,
    ...(unsavedState ? [`The unsaved state is ${unsavedState}`] : []),
    ...untainted.map((key) => `${key} is no longer tainted`),
  ].join("\n");
}
