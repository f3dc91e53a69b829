import { DAY_MS, DURATION, secondsOf } from "../../core/basics/time";
import { UserError } from "../../core/basics/user-error";
import { quote } from "../../core/basics/wording";

const DAYS = /^[1-9]\d{0,4}d$/;
const DATE_OR_TIME = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d)?(Z|[+-]\d\d:\d\d))?$/;

/** The time that `--since` names, in milliseconds. A date starts at midnight UTC, the zone of the times that `history` prints. */
export function parseSince(text: string, now: number): number {
  if (DURATION.test(text)) return now - secondsOf(text) * 1000;
  if (DAYS.test(text)) return now - parseInt(text) * DAY_MS;
  const [date, time] = [DATE_OR_TIME.exec(text)?.[1], Date.parse(text)];
  // `Date` would take February 30 for a day in March.
  if (date !== undefined && !Number.isNaN(time) && new Date(date).toISOString().startsWith(date)) return time;
  throw new UserError(`--since ${quote(text)} is not a time; write it like 12h, 7d, 2026-12-01 or 2026-12-01T09:00Z`);
}
