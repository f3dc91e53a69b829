import { interceptSignals } from "../../../client/process/at-exit";
import { startCommand } from "../../../client/process/command";
import { clientVariables, type Way } from "../../../core/platform/access/clients";

/** Runs a command with the services' settings in its environment, and resolves to its exit code. */
export function runClient(command: readonly string[], ways: readonly Way[]): Promise<number> {
  const { exitCode, interrupt } = startCommand(command, { ...process.env, ...clientVariables(ways) });
  return exitCode.finally(interceptSignals(interrupt));
}
