import { childOf, type Fields, formatPath, valueAt } from "../basics/values";
import type { LiveObject } from "../kubernetes/live-object";
import { DEFAULT_CLASS, isBackupKind } from "../platform/backups/api";
import { archiveConflicts, unmetNeeds } from "../platform/backups/needs";
import { checkBackupPlan } from "../platform/backups/plan";
import { API_GROUP } from "../platform/devspace";
import { atLeast, type Platform } from "../platform/releases";
import type { Declaration } from "./typed-props";

/** The optional fields that a `BackupPlan` always sends, with their values. */
const ALWAYS_SENT = [
  [["applicationRef", "apiGroup"], API_GROUP],
  [["schedule", "type"], "cron"],
] as const;

/** The props of the `BackupPlan` that reproduces a live Plan, or why synth would refuse them. `others` are imported with it. */
export function planDeclaration(
  plan: LiveObject,
  others: readonly LiveObject[],
  platform: Platform,
): Declaration | string {
  const spec: Fields = plan.spec ?? {};
  const problem = checkBackupPlan(plan, platform).find(({ severity }) => severity === "error");
  if (problem) return `${formatPath(problem.path)}: ${problem.message}`;
  const [kind, name] = [childOf(spec.applicationRef, "kind"), String(childOf(spec.applicationRef, "name"))];
  if (!isBackupKind(kind)) return `a BackupPlan takes no ${String(kind)}`;

  const { backupClassName } = spec;
  const object = others.find((other) => other.kind === kind && other.metadata.name === name);
  const unmet = [unmetNeeds, archiveConflicts]
    .flatMap((check) => (object ? check(kind, object.spec ?? {}, backupClassName, platform) : []))
    .find(({ severity }) => severity === "error");
  if (unmet) return `${kind}/${name} ${unmet.message}`;

  const schedule = valueAt(spec, ["schedule", "cron"]);
  return {
    props: {
      of: { kind, name },
      schedule,
      ...(backupClassName === DEFAULT_CLASS && atLeast(platform, "1.5") ? {} : { backupClass: backupClassName }),
    },
    overrides: ALWAYS_SENT.filter(([path, sent]) => valueAt(spec, path) !== sent).map(([path]) => ({
      path,
      value: valueAt(spec, path),
    })),
  };
}
