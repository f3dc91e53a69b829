import { setImmediate } from "node:timers/promises";
import { UserError } from "../../core/basics/user-error";
import type { SandboxAccess } from "../../sandbox/environment";
import { type Sandbox, startSandbox } from "../../sandbox/start";
import { installTools } from "../../sandbox/tools";
import { exitCodeOf, interceptSignals } from "../../client/process/at-exit";
import { printProgress } from "../../client/process/terminal";
import { chooseOptions, type SandboxFlags } from "./options";

/** What a command does while the sandbox runs. */
export interface Activity {
  readonly exitCode: Promise<number>;
  /** Asks the activity to stop. */
  interrupt(signal: NodeJS.Signals): void;
}

/** Runs an activity in a fresh sandbox, which is gone by the time this returns the exit code or throws. */
export async function withSandbox(
  flags: SandboxFlags,
  begin: (access: SandboxAccess, sandbox: Sandbox) => Activity,
): Promise<number> {
  const starting = new AbortController();
  let sandbox: Sandbox | undefined;
  let activity: Activity | undefined;
  const interrupt = (signal: NodeJS.Signals): void => {
    if (activity) {
      activity.interrupt(signal);
    } else {
      starting.abort(signal);
      void sandbox?.stop();
    }
  };
  const stopIntercepting = interceptSignals(interrupt);

  try {
    const options = await chooseOptions(flags);
    await installTools(printProgress, starting.signal);
    starting.signal.throwIfAborted();
    sandbox = startSandbox(options);
    printProgress(`Starting a sandbox of platform ${options.platform} for ${options.tenants.join(", ")}`);
    const access = await sandbox.ready;
    starting.signal.throwIfAborted();
    activity = begin(access, sandbox);
    return await outcomeOf(activity, sandbox);
  } catch (error) {
    // A signal that came during a synchronous step has not been handled yet.
    await setImmediate();
    if (starting.signal.aborted) return exitCodeOf(starting.signal.reason as NodeJS.Signals);
    throw error;
  } finally {
    await sandbox?.stop();
    stopIntercepting();
  }
}

/** The activity's exit code. If the sandbox fails first, the activity is ended and that failure is thrown. */
async function outcomeOf(activity: Activity, sandbox: Sandbox): Promise<number> {
  const failure = await Promise.race([sandbox.ended, activity.exitCode]);
  if (!(failure instanceof UserError)) return activity.exitCode;
  activity.interrupt("SIGTERM");
  await activity.exitCode;
  throw failure;
}
