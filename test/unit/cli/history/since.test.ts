import { parseSince } from "../../../../cli/history/since";

const NOW = Date.parse("2026-12-08T12:00:00Z");

test.each([
  ["90m", "2026-12-08T10:30:00Z"],
  ["7d", "2026-12-01T12:00:00Z"],
  ["2026-12-01", "2026-12-01T00:00:00Z"],
  ["2026-12-01T09:00+02:00", "2026-12-01T07:00:00Z"],
])("--since %s is %s", (text, time) => {
  expect(parseSince(text, NOW)).toBe(Date.parse(time));
});

test.each(["", "7", "yesterday", "2026-02-30", "2026-13-01", "2026-12-01T09:00"])("--since %j is refused", (text) => {
  expect(() => parseSince(text, NOW)).toThrow(`--since "${text}" is not a time; write it like 12h`);
});
