import { UserError } from "../../basics/user-error";
import { quote } from "../../basics/wording";

const TIME = /^(\d{4}-\d\d-\d\d)(?:[Tt ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?)? ?([Zz]|UTC|[+-]\d\d(?::?\d\d)?)?$/;
const EXAMPLE = "2026-01-31T02:15:00Z or 2026-01-31T03:15:00+01:00";

/** Reads `--at` into milliseconds. It takes RFC 3339, and a time as PostgreSQL prints it. */
export function parseRestoreTime(text: string): number {
  const [, date, clock, seconds = ":00", zone] = TIME.exec(text.trim()) ?? [];
  if (date !== undefined && (clock === undefined || zone === undefined)) {
    const lacks = clock === undefined ? "time of day" : "time zone";
    throw new UserError(`--at ${quote(text)} is ambiguous, since it has no ${lacks}; write it like ${EXAMPLE}`);
  }
  const [, hours = "+00", minutes = "00"] = /^([+-]\d\d):?(\d\d)?$/.exec(zone ?? "") ?? [];
  const local = `${date ?? ""}T${clock ?? ""}${seconds}`;
  const time = Date.parse(`${local}${hours}:${minutes}`);
  // Date.parse takes 30 February for a day in March.
  if (Number.isNaN(time) || !new Date(`${local}Z`).toISOString().startsWith(local.slice(0, 19))) {
    throw new UserError(`--at ${quote(text)} is not a time; write it like ${EXAMPLE}`);
  }
  return time;
}
