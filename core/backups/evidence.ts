import { valueAt } from "../basics/values";
import { listOf, quote } from "../basics/wording";
import { type BackupClass, covers, PLAN } from "../platform/backups/api";
import type { ObjectName } from "../platform/health/parts";
import type { Declared } from "../terraform/code";

/** What the backup API says about a stack. */
export interface BackupEvidence {
  /** The name of each unfinished RestoreJob, by its target's key. Left out if this identity may not read them. */
  readonly restores?: ReadonlyMap<string, string>;
  /** Left out if the stack has no Plan, or this identity may not read them. */
  readonly classes?: readonly BackupClass[];
  /** Whether this identity may deploy other kinds, but no Plan. One that may only read can still plan. */
  readonly lacksPlanRole: boolean;
  readonly now: number;
}

export interface DeclaredPlan {
  readonly key: string;
  readonly of: ObjectName;
  /** Left out while it is not known. */
  readonly backupClass?: string;
}

/** The stack's Plans, except any whose object is not known yet. */
export function findPlans(objects: readonly Pick<Declared, "kind" | "key" | "manifest">[]): DeclaredPlan[] {
  return objects
    .filter(({ kind }) => kind === PLAN)
    .flatMap(({ key, manifest }) => {
      const textAt = (...path: string[]): string | undefined => {
        const value = valueAt(manifest.spec, path);
        return typeof value === "string" ? value : undefined;
      };
      const [kind, name] = [textAt("applicationRef", "kind"), textAt("applicationRef", "name")];
      return kind && name ? [{ key, of: { kind, name }, backupClass: textAt("backupClassName") }] : [];
    });
}

/** Why a job with this class would not back up the kind, with the remedy. `setting` is where the user names a class. */
export function whyClassFails(
  name: string,
  kind: string,
  classes: readonly BackupClass[],
  setting: string,
): string | undefined {
  const found = classes.find(({ metadata }) => metadata.name === name);
  if (found && covers(found, kind)) return undefined;
  const covering = classes.filter((other) => covers(other, kind)).map(({ metadata }) => quote(metadata.name));
  const remedy =
    covering.length > 0
      ? `set ${setting} to ${listOf(covering, "or")}`
      : `ask the cloud's operator for a BackupClass that covers ${kind}`;
  return `the BackupClass ${quote(name)} ${found ? `does not cover ${kind}` : "does not exist"}; ${remedy}`;
}
