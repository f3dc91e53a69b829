import fc from "fast-check";
import { timestampOf } from "../../../../../core/basics/time";
import { parseRestoreTime } from "../../../../../core/platform/backups/restore-time";
import { lastSlot, parseSchedule, type Schedule } from "../../../../../core/platform/backups/schedule";

const SEEDED = { seed: 15, numRuns: 40 };

test.each([
  ["0 3 * * *", "2026-03-10T03:00:00Z"],
  ["@weekly", "2026-03-08T00:00:00Z"],
  ["  15,45  */5 ? JAN-mar mon-fri ", "2026-03-10T10:45:00Z"],
  ["10/20 11 * * *", "2026-03-10T11:50:00Z"],
  ["@every 2m", "2026-03-10T12:00:00Z"],
  // With both days given either is enough, unless one is a plain star.
  ["0 0 1 * 1", "2026-03-09T00:00:00Z"],
  ["0 0 */7 * 4", "2026-03-08T00:00:00Z"],
  ["0 0 29 2 *", "2024-02-29T00:00:00Z"],
  ["CRON_TZ=Asia/Kolkata 0 3 * * *", "2026-03-09T21:30:00Z"],
  // New York's 8 March has no half past two.
  ["TZ=America/New_York 30 2 * * 0", "2026-03-01T07:30:00Z"],
])("%s last came due at %s", (cron, slot) => {
  expect(timestampOf(lastSlot(parseSchedule(cron) as Schedule, 0, Date.parse("2026-03-10T12:00:30Z"))!)).toBe(slot);
});

test.each([
  ["", "is not a schedule"],
  ["nightly", "is not a schedule"],
  ["0 0 3 * * *", "has six fields"],
  ["60 3 * * *", '"60" as its minute'],
  ["0 24 * * *", '"24" as its hour'],
  ["0 3 0 * *", '"0" as its day'],
  ["0 3 L * *", '"L" as its day'],
  ["0 3 * * 7", '"7" as its weekday'],
  ["0 3 * * 1#2", '"1#2" as its weekday'],
  ["0 3 * * fri-mon", '"fri-mon" as its weekday'],
  ["0 3 * january *", '"january" as its month'],
  ["*/0 3 * * *", '"*/0" as its minute'],
  [", 3 * * *", '"," as its minute'],
  ["0 3 30 2 *", "a date that no year has"],
  ["@reboot", "is not a schedule"],
  ["@Daily", "is not a schedule"],
  [" @daily", "is not a schedule"],
  ["@every 24h", "never comes due"],
  ["CRON_TZ=Mars/Olympus 0 3 * * *", "no known time zone"],
  ["CRON_TZ=europe/berlin 0 3 * * *", "no known time zone"],
  ["CRON_TZ=+03:00 0 3 * * *", "no known time zone"],
  ["CRON_TZ=UTC", "is not a schedule"],
  [`${"0,".repeat(300)}0 3 * * *`, "is too long"],
])("%j would never run", (cron, reason) => {
  expect(parseSchedule(cron)).toContain(reason);
});

test("the last slot is the one that a look at every minute finds", () => {
  const field = (least: number, most: number) => fc.oneof(fc.constant("*"), fc.integer({ min: least, max: most }));
  const minutes = fc.integer({ min: 29_000_000, max: 30_000_000 });
  fc.assert(
    fc.property(field(0, 59), field(0, 23), field(0, 6), minutes, (minute, hour, weekday, until) => {
      const fits = (wanted: number | string, value: number) => wanted === "*" || wanted === value;
      const isSlot = (date: Date) =>
        fits(minute, date.getUTCMinutes()) && fits(hour, date.getUTCHours()) && fits(weekday, date.getUTCDay());
      let expected = until * 60_000;
      while (!isSlot(new Date(expected))) expected -= 60_000;
      const schedule = parseSchedule(`${minute} ${hour} * * ${weekday}`) as Schedule;
      expect(lastSlot(schedule, expected, until * 60_000)).toBe(expected);
      expect(lastSlot(schedule, expected + 1, until * 60_000)).toBeUndefined();
    }),
    SEEDED,
  );
});

describe("the time of a restore", () => {
  test.each([
    ["2026-01-31T02:15:00Z", "2026-01-31T02:15:00Z"],
    ["2026-01-31T03:15+01:00", "2026-01-31T02:15:00Z"],
    ["2026-01-31 02:15 UTC", "2026-01-31T02:15:00Z"],
    ["2026-01-30 23:15:00.123456-03", "2026-01-31T02:15:00.123Z"],
  ])("%s is %s", (text, utc) => {
    expect(timestampOf(parseRestoreTime(text))).toBe(utc);
  });

  test.each([
    ["2026-01-31T02:15:00", "is ambiguous, since it has no time zone"],
    ["2026-01-31", "is ambiguous, since it has no time of day"],
    ["2026-02-30T02:15:00Z", "is not a time"],
    ["2026-01-31T24:00:00Z", "is not a time"],
    ["2026-01-31T02:15:00+99:00", "is not a time"],
    ["yesterday", "is not a time"],
    ["", "is not a time"],
  ])("%j %s", (text, reason) => {
    expect(() => parseRestoreTime(text)).toThrow(reason);
  });

  test("reads back what is printed", () => {
    const times = fc.integer({ min: 0, max: 4e12 });
    fc.assert(
      fc.property(times, (time) => parseRestoreTime(timestampOf(time)) === time),
      SEEDED,
    );
  });
});
