import { randomBytes } from "node:crypto";
import { loadStack } from "../../client/app/synthesize";
import { interceptSignals } from "../../client/process/at-exit";
import { printJson, printProgress, printResult } from "../../client/process/terminal";
import type { RestorePlan } from "../../core/backups/restore-plan";
import { keyOf } from "../../core/backups/restore-request";
import { UserError } from "../../core/basics/user-error";
import type { StackDescription } from "../../core/contract/stack-description";
import { tunnelObstacle } from "../../core/platform/access/clients";
import { chooseLogin } from "../../core/platform/access/logins";
import type { BackedUp } from "../../core/platform/backups/choice";
import { DRIVERS } from "../../core/platform/backups/drivers";
import { findKind } from "../../core/platform/catalogue";
import type { Kind } from "../../core/platform/kind";
import type { Login } from "../../core/platform/outputs/binding";
import { instanceOf } from "../../core/platform/outputs/outputs";
import { parseObject, parseTimeout } from "../lib/backup-arguments";
import { runClient } from "../lib/connect/client";
import { withWays } from "../lib/connect/route";
import { readTargets } from "../lib/connect/targets";
import type { Format } from "../lib/options";
import { RestoreRun } from "../lib/restore/steps";

const PAGE = "backups.md#prove-that-a-backup-restores";

export interface VerifyFlags extends Login {
  readonly format: Format;
  readonly timeout: string;
  readonly via?: string;
}

/** Restores the newest backup into a temporary copy, runs the command against it, and removes the copy whatever happens. */
export async function verifyBackup(
  stackName: string,
  argument: string,
  command: readonly string[],
  { format, timeout, via, user, database }: VerifyFlags,
): Promise<void> {
  const [source, timeoutSeconds] = [parseObject(argument), parseTimeout(timeout)];
  if (!DRIVERS[source.kind].shape)
    throw new UserError(`--verify cannot make a copy of a ${source.kind}, and never restores into the source`, PAGE);
  const target = { kind: source.kind, name: `verify-${randomBytes(4).toString("hex")}` };
  const synthesized = await loadStack(stackName);
  const stack = synthesized.description;
  const interruption = new AbortController();
  const { signal } = interruption;
  const run = new RestoreRun(synthesized, { source, target, point: "latest", create: true }, timeoutSeconds, signal);
  const plan = await run.plan();
  const login = command.length > 0 ? planLogin(stack, source, plan, { user, database }) : undefined;
  const backup = plan.backup.metadata.name;
  printProgress(`Restoring the backup ${backup} of ${keyOf(source)} into the temporary copy ${keyOf(target)}`);
  for (const caution of plan.cautions) printProgress(`warning: ${caution}`);

  const stopIntercepting = interceptSignals(() => {
    printProgress(`Stopping once ${keyOf(target)} is removed`);
    interruption.abort(new UserError("interrupted, so the backup is not verified"));
  });
  let restoreSeconds: number;
  try {
    const startedAt = Date.now();
    await run.restoreIntoCopy(plan);
    restoreSeconds = Math.round((Date.now() - startedAt) / 1000);
    if (login) {
      const targets = await readTargets(run.kubectl, stack, [keyOf(target)], login);
      const code = await withWays({ kubectl: run.kubectl, stack, via }, targets, (ways) => {
        signal.throwIfAborted();
        return runClient(command, ways);
      });
      signal.throwIfAborted();
      if (code !== 0)
        throw new UserError(`the backup ${backup} restored in ${restoreSeconds}s, but the command exited with ${code}`);
    }
  } finally {
    await run.removeCopy().catch(reportLeftover(target));
    stopIntercepting();
  }

  if (format === "json") printJson({ object: keyOf(source), backup, restoreSeconds });
  else printResult(`The backup ${backup} of ${keyOf(source)} restored in ${restoreSeconds}s.`);
}

/** Chooses the login before the restore, so that a missing flag does not cost one. */
function planLogin({ platform }: StackDescription, source: BackedUp, plan: RestorePlan, flags: Login): Login {
  const kind = findKind(source.kind) as Kind;
  const instance = instanceOf(kind, source.name, { ...plan.copy, ...plan.restored?.contents }, platform);
  const obstacle = tunnelObstacle(kind, instance.spec);
  if (obstacle !== undefined) throw new UserError(`a command cannot reach the copy: ${obstacle}`, PAGE);
  const object = { kind, instance };
  return chooseLogin(object, flags, [object]);
}

/** Fails the command, without hiding an error that is already on its way. */
function reportLeftover(copy: BackedUp): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof UserError)) throw error;
    printProgress(`error: ${keyOf(copy)} could not be removed, so delete it yourself: ${error.message}`);
    process.exitCode = 1;
  };
}
