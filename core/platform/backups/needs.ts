import { errorAt, type Problem, warningAt } from "../../basics/problem";
import { type Fields, valueAt } from "../../basics/values";
import { atLeast, type Platform, releaseOf } from "../releases";
import { DEFAULT_CLASS } from "./api";

/** Where a Plan's manifest names its object. */
export const APPLICATION_REF = ["spec", "applicationRef"] as const;

/** Its message continues a sentence that starts with the object's key. */
export type UnmetNeed = Problem & {
  /** Set if backups fail too. Otherwise only the restore fails. */
  readonly stopsBackups?: true;
};

/** What stops the kind's driver from backing up or restoring an object with this spec. A token gives no problem. */
export function unmetNeeds(kind: string, spec: Fields, backupClass: unknown, platform: Platform): UnmetNeed[] {
  const setting = (name: string): unknown => valueAt(spec, ["backup", name]);
  const isOff = (setting("enabled") ?? false) === false && !valueAt(spec, ["bootstrap", "enabled"]);
  const noBackups = (message: string): UnmetNeed[] => [{ ...errorAt(APPLICATION_REF, message), stopsBackups: true }];

  if (kind === "ClickHouse" && isOff) {
    const storage = atLeast(platform, "1.5") ? "useSystemBucket: true" : "the settings of your bucket";
    return noBackups(`runs no backup agent; give it backup: { enabled: true } with ${storage}`);
  }
  if (kind !== "Postgres") return [];
  if (setting("useSystemBucket") === true) {
    const message =
      "has backup.useSystemBucket, with which a restore deletes its volumes and then fails; remove useSystemBucket";
    return [errorAt(APPLICATION_REF, message)];
  }
  if (!isOff) return [];
  if (platform === "1.5" && backupClass === DEFAULT_CLASS) {
    return noBackups("cannot write to the platform's bucket on 1.5 as it is; give it backup: { enabled: true }");
  }
  if (releaseOf(platform) !== "1.4") return [];
  const message =
    "archives no WAL until its first backup, which may then not restore; give it backup.enabled with the class's bucket and keys, or accept this and run `cdktf-devspace backup` once it is deployed";
  return [warningAt("late-wal-archive", APPLICATION_REF, message)];
}

/** The default class points a Postgres' archive at the platform's bucket, away from the one that its code names. */
export function archiveConflicts(kind: string, spec: Fields, backupClass: unknown, platform: Platform): Problem[] {
  const hasOwnArchive =
    valueAt(spec, ["backup", "enabled"]) === true && valueAt(spec, ["backup", "destinationPath"]) !== undefined;
  if (kind !== "Postgres" || backupClass !== DEFAULT_CLASS || !hasOwnArchive || !atLeast(platform, "1.5")) return [];
  const message = `archives to its own backup.destinationPath, and the class ${DEFAULT_CLASS} would redirect that archive; remove those settings, or name another backupClass`;
  return [errorAt(APPLICATION_REF, message)];
}
