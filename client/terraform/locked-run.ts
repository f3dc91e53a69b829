import { createInterface } from "node:readline";
import { UserError } from "../../core/basics/user-error";
import { exitCodeOf, interceptSignals } from "../process/at-exit";
import { printProgress } from "../process/terminal";
import { engineName, startEngine, type Workplace } from "./engine";

/** npm passes on a Ctrl-C that the terminal has already sent us, so one key press can arrive twice. */
const SAME_INTERRUPT_MS = 1000;

/** Terraform was told to stop, and has exited. */
export class Interrupted extends UserError {
  readonly exitCode: number;

  constructor(signal: NodeJS.Signals, wasForced: boolean) {
    super(
      wasForced
        ? `${engineName()} was stopped at once, so the state may be incomplete or still locked; run the command again, which says what to do`
        : "interrupted; the state is saved and unlocked, so run the command again to finish",
    );
    this.exitCode = exitCodeOf(signal);
  }
}

/**
 * Runs an engine command that takes the state's lock, and hands each line of its stdout to `onLine`. On Ctrl-C it lets
 * the engine save the state and release the lock, and then rejects with `Interrupted`.
 */
export async function runWithLock(
  place: Workplace,
  args: readonly string[],
  onLine?: (line: string) => void,
  env?: NodeJS.ProcessEnv,
): Promise<void> {
  // A second signal makes the engine quit without saving, so it gets a process group that the terminal does not signal.
  // Windows has no such groups, and its console sends Ctrl-C to the engine itself.
  const isSignalledByUs = process.platform !== "win32";
  const { child, ended } = startEngine(place, args, { env, detached: isSignalledByUs });
  if (onLine) createInterface({ input: child.stdout }).on("line", onLine);
  else child.stdout.resume();

  let first: { readonly signal: NodeJS.Signals; readonly time: number } | undefined;
  let wasForced = false;
  const release = interceptSignals((signal) => {
    if (first && (signal !== "SIGINT" || Date.now() - first.time < SAME_INTERRUPT_MS)) return;
    if (first) wasForced = true;
    else printProgress(`Stopping: ${engineName()} is saving the state. A second Ctrl-C quits without saving it.`);
    first ??= { signal, time: Date.now() };
    if (isSignalledByUs) child.kill("SIGINT");
  });
  await ended.finally(() => {
    release();
    if (first) throw new Interrupted(first.signal, wasForced);
  });
}
