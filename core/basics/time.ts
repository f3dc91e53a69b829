import { countOf } from "./wording";

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** How long ago a time was, rounded down: `5 minutes`, `30 hours`, `3 days`. */
export function ageOf(time: string, now: number): string {
  const age = now - Date.parse(time);
  if (age < MINUTE_MS) return "under a minute";
  if (age < 2 * HOUR_MS) return countOf(Math.floor(age / MINUTE_MS), "minute");
  return age < 2 * DAY_MS ? countOf(Math.floor(age / HOUR_MS), "hour") : countOf(Math.floor(age / DAY_MS), "day");
}

/** RFC 3339 in UTC, with a fraction only where there is one. */
export function timestampOf(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(".000Z", "Z");
}

/** `90s`, `45m` or `2h`. */
export const DURATION = /^[1-9]\d{0,5}[smh]$/;

const SECONDS_PER_UNIT: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600 };

export function secondsOf(duration: string): number {
  return parseInt(duration) * (SECONDS_PER_UNIT[duration.slice(-1)] ?? 1);
}
