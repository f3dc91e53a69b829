import { quote } from "../basics/wording";

// The fields of a schedule as robfig/cron reads them, for Kubernetes' CronJobs and for the platform's operators. The
// cron libraries on npm take more than it does, such as `L`, `#` and day 7.

export const CRON_FIELDS = {
  second: { least: 0, most: 59, names: "" },
  minute: { least: 0, most: 59, names: "" },
  hour: { least: 0, most: 23, names: "" },
  day: { least: 1, most: 31, names: "" },
  month: { least: 1, most: 12, names: "jan feb mar apr may jun jul aug sep oct nov dec" },
  weekday: { least: 0, most: 6, names: "sun mon tue wed thu fri sat" },
} as const;

export type CronField = keyof typeof CRON_FIELDS;

export interface CronValues {
  readonly values: ReadonlySet<number>;
  /** Written as `*` or `?`, which decides how the two fields for the day combine. */
  readonly isAny: boolean;
}

const DESCRIPTOR = /^@(yearly|annually|monthly|weekly|daily|midnight|hourly|every (\d+(\.\d+)?(ns|us|ms|s|m|h))+)$/;

/** Whether the schedule is a word such as `@daily`, in place of fields. */
export function isDescriptor(schedule: string): boolean {
  return DESCRIPTOR.test(schedule);
}

/** The field's values, or what is wrong with it, as the end of a sentence that starts with the schedule. */
export function parseCronField(name: CronField, text: string): CronValues | string {
  const { least, most, names } = CRON_FIELDS[name];
  const fault = (part: string): string =>
    `has ${quote(part)} as its ${name}; use *, ${least} to ${most}, a rising range, a list or a /step`;
  const numberOf = (word: string): number => {
    const position = names === "" ? -1 : names.split(" ").indexOf(word.toLowerCase());
    return position >= 0 ? position + least : /^\d+$/.test(word) ? Number(word) : NaN;
  };

  const values = new Set<number>();
  let isAny = false;
  for (const part of text.split(",").filter((item) => item !== "")) {
    const [, any, from = "", to, every] = /^(?:([*?])|(\w+)(?:-(\w+))?)(?:\/(\d+))?$/.exec(part) ?? [];
    const step = Number(every ?? 1);
    const first = any ? least : numberOf(from);
    const last = to !== undefined ? numberOf(to) : any || every !== undefined ? most : first;
    if (!(least <= first && first <= last && last <= most && step > 0)) return fault(part);
    for (let value = first; value <= last; value += step) values.add(value);
    isAny ||= any !== undefined && step === 1;
  }
  return values.size === 0 ? fault(text) : { values, isAny };
}

/** What is wrong with the first faulty one of five fields, or of six with seconds first. */
export function faultInFields(fields: readonly string[]): string | undefined {
  const names = (Object.keys(CRON_FIELDS) as CronField[]).slice(-fields.length);
  return names.map((name, at) => parseCronField(name, fields[at] ?? "")).find((field) => typeof field === "string");
}
