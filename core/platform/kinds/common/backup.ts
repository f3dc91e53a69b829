import type { Check } from "../../kind";
import { faultInFields, isDescriptor } from "../../../kubernetes/cron";
import type { Path } from "../../../basics/values";
import { quote } from "../../../basics/wording";

/** The charts' defaults for backup settings. They pass the charts' own checks, and then every backup fails. */
export const PLACEHOLDER = {
  accessKey: "<your-access-key>",
  secretKey: "<your-secret-key>",
  password: "<password>",
  destinationPath: "s3://bucket/path/to/folder/",
  endpointURL: "http://minio-gateway-service:9000",
  mariadbBucket: "s3.example.org/mariadb-backups",
  clickhouseBucket: "s3.example.org/clickhouse-backups",
} as const;

export const RESTIC_CLEANUP = "--keep-last=3 --keep-daily=3 --keep-within-weekly=1m";

const PLACEHOLDERS = new Set<string>(Object.values(PLACEHOLDER));

export function isSet(setting: string): boolean {
  return setting !== "" && !PLACEHOLDERS.has(setting);
}

/** Refuses each of these keys that is empty or still a placeholder. `purpose` is what needs them: "a backup". */
export function requireSettings<Key extends string>(
  check: Check,
  path: Path,
  settings: Readonly<Record<Key, string>>,
  keys: readonly Key[],
  purpose: string,
): void {
  check.each(keys, (key) => {
    if (isSet(settings[key])) return;
    const state = settings[key] === "" ? "is empty" : "is still the chart's placeholder";
    check.error([...path, key], `${state}, and ${purpose} needs it; set it`);
  });
}

/** Refuses the backup settings that the chart ignores with `useSystemBucket`. */
export function refuseBesideSystemBucket<Key extends string>(
  check: Check,
  backup: Readonly<Record<Key, string>>,
  keys: readonly Key[],
): void {
  check.each(keys, (key) => {
    if (isSet(backup[key])) check.error(["backup", key], "is ignored when useSystemBucket is on; remove one of them");
  });
}

const SCHEDULE_FORMS = {
  5: 'five fields, minutes first, such as "0 2 * * *"',
  6: 'six fields, seconds first, such as "0 0 2 * * *"',
};

export function checkSchedule(check: Check, schedule: string, fieldCount: 5 | 6): void {
  const fault = scheduleFault(schedule, fieldCount);
  if (fault !== undefined) check.error(["backup", "schedule"], `${quote(schedule)} ${fault}`);
}

function scheduleFault(schedule: string, fieldCount: 5 | 6): string | undefined {
  if (isDescriptor(schedule)) return undefined;
  const fields = schedule.trim().split(/\s+/);
  if (fields.length === fieldCount) return faultInFields(fields);
  return fieldCount === 6 && fields.length === 5
    ? `is read with seconds first, so it runs far more often than it seems; write ${quote(`0 ${schedule}`)}`
    : `is not a schedule; write ${SCHEDULE_FORMS[fieldCount]}`;
}
