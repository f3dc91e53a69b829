import { UserError } from "../../core/basics/user-error";
import { quote } from "../../core/basics/wording";
import type { RestorePlan } from "../../core/backups/restore-plan";
import { keyOf, type RestoreRequest } from "../../core/backups/restore-request";
import { ClusterError } from "../../client/api/failures";
import { loadStack } from "../../client/app/synthesize";
import { ask, hasTerminal } from "../../client/process/question";
import { printJson, printProgress, printResult, table } from "../../client/process/terminal";
import type { Format } from "../lib/options";
import { parseObject, parsePoint, parseTimeout } from "../lib/backup-arguments";
import { RestoreRun, type TargetBackups } from "../lib/restore/steps";
import { listNextSteps, writeRemoval } from "./next-steps";

export interface RestoreFlags {
  readonly format: Format;
  readonly into: string;
  readonly create?: boolean;
  readonly at?: string;
  readonly latest?: boolean;
  readonly confirm?: string;
  readonly skipBackup?: boolean;
  readonly timeout: string;
}

/** Says what the restore would do, asks before it overwrites anything, restores, and says what to do next. */
export async function restore(stackName: string, argument: string, flags: RestoreFlags): Promise<void> {
  const { create, skipBackup } = flags;
  const [source, target] = [parseObject(argument), parseObject(flags.into)];
  const request = { source, target, point: parsePoint(flags), create, skipBackup };
  const timeoutSeconds = parseTimeout(flags.timeout);
  const stack = await loadStack(stackName);
  const run = new RestoreRun(stack, request, timeoutSeconds);
  const plan = await run.plan();
  printProgress(summarize(keyOf(target), plan));

  let backups: TargetBackups = { backupBefore: null, backupAfter: null };
  if (plan.copy) {
    await run.restoreIntoCopy(plan).catch((error: unknown) => {
      if (!(error instanceof UserError) || error instanceof ClusterError) throw error;
      const removal = writeRemoval(stack.description, target);
      throw new UserError(`${error.message}\nNothing was overwritten. To remove the copy: ${removal}`, error.page);
    });
  } else {
    await confirm(request, flags.confirm);
    backups = await run.overwrite(plan);
  }

  if (flags.format === "json") {
    const result = {
      source: keyOf(source),
      target: keyOf(target),
      backup: plan.backup.metadata.name,
      job: run.job.name,
    };
    printJson({ ...result, ...backups, contents: plan.restored?.contents ?? null });
  } else {
    const steps = listNextSteps(stack.description, target, plan);
    printResult([`The restore into ${keyOf(target)} has succeeded.`, ...steps].join("\n"));
  }
}

function summarize(target: string, { comesBack, destroys, safety, cautions, targetUid }: RestorePlan): string {
  const first =
    "backupClass" in safety
      ? `${target} is backed up, with the class ${safety.backupClass}`
      : `${target} is NOT backed up, since ${safety.obstacle}`;
  return table([
    ["Comes back", comesBack],
    ["Destroyed", destroys],
    ...(targetUid === undefined ? [] : [["Before that", first]]),
    ...cautions.map((caution) => ["Caution", caution]),
  ]);
}

async function confirm({ target }: RestoreRequest, given: string | undefined): Promise<void> {
  const key = keyOf(target);
  if (given === undefined && !hasTerminal()) {
    throw new UserError(
      `there is no terminal to ask on, so nothing was restored; to overwrite ${key}, add --confirm ${key}`,
    );
  }
  const answer = given ?? (await ask(`Type ${key} to overwrite it:`));
  if (answer.toLowerCase() === key.toLowerCase() || (given === undefined && answer === target.name)) return;
  throw new UserError(
    `${given === undefined ? "" : "--confirm "}${quote(answer)} is not ${key}, so nothing was restored`,
  );
}
