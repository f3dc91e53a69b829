import { DURATION, secondsOf } from "../../core/basics/time";
import { UserError } from "../../core/basics/user-error";
import { didYouMean, listOf, nearest, quote } from "../../core/basics/wording";
import { BACKUP_KINDS } from "../../core/platform/backups/api";
import type { BackedUp, RestorePoint } from "../../core/platform/backups/choice";
import { parseRestoreTime } from "../../core/platform/backups/restore-time";

/** Reads `Postgres/app-db`. As for kubectl, the kind's case does not matter. */
export function parseObject(argument: string): BackedUp {
  const [, written, name] = /^(\w+)\/([a-z](?:[-a-z0-9]{0,61}[a-z0-9])?)$/.exec(argument) ?? [];
  if (written === undefined || name === undefined) {
    throw new UserError(`${quote(argument)} does not name an object; write Kind/name, as in Postgres/app-db`);
  }
  const kind = BACKUP_KINDS.find((known) => known.toLowerCase() === written.toLowerCase());
  if (kind) return { kind, name };
  const remedy = nearest(written, BACKUP_KINDS)
    ? didYouMean(written, BACKUP_KINDS)
    : `use ${listOf(BACKUP_KINDS, "or")}`;
  throw new UserError(`${quote(written)} is not a kind that the platform backs up; ${remedy}`, "backups.md");
}

export function parseTimeout(text: string): number {
  if (DURATION.test(text)) return secondsOf(text);
  throw new UserError(`--timeout ${quote(text)} is not a duration; write it like 90s, 45m or 2h`);
}

/**
 * Reads `--at` or `--latest`. There is no default: with no time, a Postgres would replay the very mistake to be undone.
 */
export function parsePoint({ at, latest }: { readonly at?: string; readonly latest?: boolean }): RestorePoint {
  if (at !== undefined && latest) throw new UserError("--at and --latest exclude each other; pass one of them");
  if (at !== undefined) return parseRestoreTime(at);
  if (latest) return "latest";
  throw new UserError(
    "say which data to restore: --at with a time just before the loss, such as 2026-01-31T02:15:00Z, or --latest",
    "backups.md",
  );
}
