import { MINUTE_MS } from "../../basics/time";
import { CRON_FIELDS, type CronValues, parseCronField } from "../../kubernetes/cron";

// A Plan's schedule, read as the platform's parser reads it: robfig/cron 3 in its standard form. A Plan with any
// other schedule is stored and never runs.

/** The controller looks this far back for a slot, and pauses this long after it has started a job. */
export const SLOT_WINDOW_MS = 5 * MINUTE_MS;

export interface Schedule {
  readonly zone: string;
  readonly fields: Readonly<Record<FieldName, CronValues>>;
}

const FIELD_NAMES = ["minute", "hour", "day", "month", "weekday"] as const;
type FieldName = (typeof FIELD_NAMES)[number];

const WORDS = new Map([
  ["@yearly", "0 0 1 1 *"],
  ["@annually", "0 0 1 1 *"],
  ["@monthly", "0 0 1 * *"],
  ["@weekly", "0 0 * * 0"],
  ["@daily", "0 0 * * *"],
  ["@midnight", "0 0 * * *"],
  ["@hourly", "0 * * * *"],
]);

const DAYS_IN_MONTH = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const UNIT_MS: Readonly<Record<string, number>> = { h: 60 * MINUTE_MS, m: MINUTE_MS, s: 1000 };
const LONGEST_SCHEDULE = 500;
const EXAMPLE = 'five fields, minutes first, such as "0 3 * * *"';

class NeverRuns extends Error {}

/** The schedule, or why it would never run, as the end of a sentence that starts with the text. */
export function parseSchedule(text: string): Schedule | string {
  try {
    if (text.length > LONGEST_SCHEDULE) throw new NeverRuns(`is too long; write ${EXAMPLE}`);
    const [, zone, rest = ""] = /^(?:CRON_)?TZ=([^ ]*)(.*)$/s.exec(text) ?? [];
    return zone === undefined
      ? { zone: "UTC", fields: parseFields(text) }
      : { zone: checkedZone(zone), fields: parseFields(rest.trim()) };
  } catch (error) {
    if (error instanceof NeverRuns) return error.message;
    throw error;
  }
}

/** Go looks a zone up as a file, so unlike `Intl` it takes no offset and no other case. */
function checkedZone(zone: string): string {
  if (zone === "" || zone === "Local") return "UTC";
  const unknown = new NeverRuns("names no known time zone; leave the zone out, and write the time in UTC");
  let known: string;
  try {
    known = new Intl.DateTimeFormat("en", { timeZone: zone }).resolvedOptions().timeZone;
  } catch {
    throw unknown;
  }
  if (!/^[A-Z]/.test(zone) || (known !== zone && known.toLowerCase() === zone.toLowerCase())) throw unknown;
  return zone;
}

function parseFields(text: string): Schedule["fields"] {
  const parts = (text.startsWith("@") ? spelledOut(text) : text).trim().split(/\s+/);
  if (parts.length !== 5) {
    const hint = parts.length === 6 ? "has six fields, and a Plan takes no seconds" : "is not a schedule";
    throw new NeverRuns(`${hint}; write ${EXAMPLE}`);
  }
  const entries = FIELD_NAMES.map((name, at) => [name, parseField(name, parts[at] ?? "")]);
  const fields = Object.fromEntries(entries) as Schedule["fields"];
  const firstDay = Math.min(...fields.day.values);
  const hasDate = [...fields.month.values].some((month) => firstDay <= (DAYS_IN_MONTH[month - 1] ?? 0));
  if (!hasDate && fields.weekday.isAny) throw new NeverRuns("names a date that no year has; choose another day");
  return fields;
}

function spelledOut(word: string): string {
  const fields = WORDS.get(word);
  if (fields !== undefined) return fields;
  const [, period] = /^@every ((?:\d+(?:\.\d+)?[hms])+)$/.exec(word) ?? [];
  if (period === undefined) throw new NeverRuns(`is not a schedule; write @daily, @hourly, or ${EXAMPLE}`);
  const length = [...period.matchAll(/([\d.]+)([hms])/g)].reduce(
    (sum, [, count, unit = ""]) => sum + Number(count) * (UNIT_MS[unit] ?? 0),
    0,
  );
  // On every check, the controller counts the period again from the start of its window.
  if (length <= SLOT_WINDOW_MS) return "*/5 * * * *";
  throw new NeverRuns(
    `never comes due, because the platform restarts the period each time it checks the schedule; write ${EXAMPLE}`,
  );
}

function parseField(name: FieldName, text: string): CronValues {
  const field = parseCronField(name, text);
  if (typeof field === "string") throw new NeverRuns(field);
  return field;
}

/** The newest slot from `since` to `until`, if there is one. All are in milliseconds. */
export function lastSlot({ zone, fields }: Schedule, since: number, until: number): number | undefined {
  const clockAt = wallClock(zone);
  let time = until - (until % MINUTE_MS);
  while (time >= since) {
    const clock = clockAt(time);
    const has = (name: FieldName): boolean => fields[name].values.has(clock[name]);
    const needsBoth = fields.day.isAny || fields.weekday.isAny;
    const isDay = has("month") && (needsBoth ? has("day") && has("weekday") : has("day") || has("weekday"));
    if (isDay && has("hour") && has("minute")) return time;
    // A day can be an hour short, so skipping a day stops an hour early.
    const hours = isDay ? 0 : Math.max(clock.hour - 1, 0);
    time -= (isDay && has("hour") ? 1 : hours * 60 + clock.minute + 1) * MINUTE_MS;
  }
  return undefined;
}

function wallClock(timeZone: string): (time: number) => Record<FieldName, number> {
  const numeric = { month: "numeric", day: "numeric", hour: "numeric", minute: "numeric" } as const;
  const format = new Intl.DateTimeFormat("en-US", { ...numeric, weekday: "short", hourCycle: "h23", timeZone });
  return (time) => {
    const parts = new Map(format.formatToParts(time).map(({ type, value }) => [type, value]));
    const numberOf = (name: keyof typeof numeric): number => Number(parts.get(name));
    const weekday = CRON_FIELDS.weekday.names.split(" ").indexOf(parts.get("weekday")?.toLowerCase() ?? "");
    return {
      minute: numberOf("minute"),
      hour: numberOf("hour"),
      day: numberOf("day"),
      month: numberOf("month"),
      weekday,
    };
  };
}
