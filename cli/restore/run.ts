import { UserError } from "../../core/basics/user-error";
import { quote } from "../../core/basics/wording";
import { objectKey } from "../../core/contract/keys";
import type { RestorePlan, RestoreRequest } from "../../core/backups/restore-plan";
import { loadStack } from "../../client/app/synthesize";
import { ask, hasTerminal } from "../../client/process/question";
import { printJson, printProgress, printResult, table } from "../../client/process/terminal";
import type { Format } from "../lib/options";
import { parseObject, parsePoint, parseTimeout } from "../lib/backup-arguments";
import { RestoreRun } from "./steps";

export interface RestoreFlags {
  readonly format: Format;
  readonly into: string;
  readonly at?: string;
  readonly latest?: boolean;
  readonly confirm?: string;
  readonly skipBackup?: boolean;
  readonly timeout: string;
}

/** Says what the restore would do, asks, backs the target up, restores, and says what to do next. */
export async function restore(stackName: string, argument: string, flags: RestoreFlags): Promise<void> {
  const request = { source: parseObject(argument), target: parseObject(flags.into), point: parsePoint(flags) };
  const timeoutSeconds = parseTimeout(flags.timeout);
  const run = new RestoreRun((await loadStack(stackName)).description, request, timeoutSeconds);
  const planned = await run.plan();
  const plan = flags.skipBackup ? { ...planned, safety: { obstacle: "you passed --skip-backup" } } : planned;
  printProgress(summaryOf(run.targetKey, plan));
  await confirm(request, flags.confirm);

  const backupBefore = await run.backUpTarget(plan);
  const job = await run.restore(plan, backupBefore);
  const backupAfter = await run.backUpResult();

  const source = objectKey(request.source.kind, request.source.name);
  const result = { source, target: run.targetKey, backup: plan.backup.metadata.name, job, backupBefore, backupAfter };
  if (flags.format === "json") printJson({ ...result, contents: plan.contents ?? null });
  else printResult([`The restore into ${run.targetKey} has succeeded.`, ...nextSteps(plan)].join("\n"));
}

function summaryOf(target: string, { comesBack, destroys, safety, cautions }: RestorePlan): string {
  const first =
    "backupClass" in safety
      ? `${target} is backed up, with the class ${safety.backupClass}`
      : `${target} is NOT backed up, since ${safety.obstacle}`;
  const rows = [
    ["Comes back", comesBack],
    ["Destroyed", destroys],
    ["Before that", first],
  ];
  return table([...rows, ...cautions.map((caution) => ["Caution", caution])]);
}

async function confirm({ target }: RestoreRequest, given: string | undefined): Promise<void> {
  const key = objectKey(target.kind, target.name);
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

function nextSteps({ contents }: RestorePlan): string[] {
  if (!contents) return [];
  const namesOf = (entries: object): string => Object.keys(entries).join(", ") || "none";
  return [
    "Until you end the restore, deploys keep its data but apply no users or databases. To end it, list these in the code:",
    `  databases: ${namesOf(contents.databases)}`,
    `  users: ${namesOf(contents.users)}`,
    "Then add `bootstrap: { enabled: false }` to its props, and deploy.",
  ];
}
