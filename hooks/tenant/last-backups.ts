import { takeBackup } from "../../client/api/backup-jobs";
import type { Report } from "../../client/api/gone";
import type { Kubectl } from "../../client/api/kubectl";
import { timestampOf } from "../../core/basics/time";
import { UserError } from "../../core/basics/user-error";
import { propLine } from "../../core/contract/keys";
import type { Facts } from "../../core/guard/facts";
import { findLastBackups } from "../../core/guard/rules/last-backups";
import { usableFrom } from "../../core/platform/backups/choice";

/** The platform gives a backup this long, however short the stack's `readyTimeout` is. */
const SHORTEST_TIMEOUT_SECONDS = 30 * 60;

/** Backs up each object that has a Plan and is about to lose data or be upgraded. Throws if one of the backups fails. */
export async function takeLastBackups(kubectl: Kubectl, facts: Facts, report: Report): Promise<void> {
  const { stack } = facts.code;
  const timeoutSeconds = Math.max(stack.readyTimeoutSeconds, SHORTEST_TIMEOUT_SECONDS);
  const outcomes = await Promise.all(
    findLastBackups(facts).map(async ({ key, live, backupClass, keepsRunning, skipKey }) => {
      report(`${key}: taking a last backup`);
      try {
        const backup = await takeBackup(kubectl, stack, { live, backupClass, purpose: "last", timeoutSeconds, report });
        // A replay reaches a time only if the server commits something after it.
        const point = keepsRunning ? `--at ${timestampOf(usableFrom(backup))}` : "--latest";
        report(`${key} is backed up as ${backup.metadata.name}; to get that data back, restore it with ${point}`);
        return [];
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        return [{ key, skipKey, message: error.message }];
      }
    }),
  );
  const failures = outcomes.flat();
  if (failures.length === 0) return;
  const lines = [
    "The last backup failed, so nothing was changed or deleted.",
    ...failures.map(({ key, message }) => `  ${key}: ${message}`),
    "Fix the cause, and try again. To go on without that backup, give the stack:",
    `  ${propLine("allowDestroy", [...stack.allowDestroy, ...failures.map(({ skipKey }) => skipKey)])}`,
  ];
  throw new UserError(lines.join("\n"), "backups.md#the-last-backup");
}
