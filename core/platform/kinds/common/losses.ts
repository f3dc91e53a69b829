import type { Path } from "../../../basics/values";
import type { Loss, LossRule } from "../../risk";

// The loss rules that several kinds share.

export function lossIf(applies: boolean, item: string, path: Path, message: string): Loss[] {
  return applies ? [{ item, path, message }] : [];
}

/**
 * The loss rule for a kind whose servers may each hold the only copy of some data. `isStoring`: whether they hold any.
 */
export function fewerReplicas<Spec extends { readonly replicas: number }>(
  message: string,
  isStoring: (spec: Spec) => boolean = () => true,
): LossRule<Spec> {
  return {
    field: "replicas",
    form: "count=<new count>",
    meaning: `Fewer \`replicas\`: ${message}.`,
    find: (before, after) => {
      const [{ replicas }, keepsStoring] = [after, isStoring(after)];
      const isLost = replicas < before.replicas && keepsStoring && isStoring(before);
      return lossIf(isLost, `count=${replicas}`, ["replicas"], message);
    },
  };
}

interface Retention<Backup> {
  /** The field under `backup` that says what is kept. */
  readonly setting: keyof Backup & string;
  /** Whether backups are taken and pruned by that setting. */
  readonly isPruning: (backup: Backup) => boolean;
  readonly keepsLess: (before: string, after: string) => boolean;
}

/** The loss rule for a kind that prunes its backups. */
export function fewerBackups<Spec extends { readonly backup: object }>({
  setting,
  isPruning,
  keepsLess,
}: Retention<Spec["backup"]>): LossRule<Spec> {
  return {
    field: "backup",
    form: `${setting}=<new value>`,
    meaning: `A \`backup.${setting}\` that keeps less, which deletes the older backups.`,
    find: (before, after) => {
      const policyOf = (backup: Spec["backup"]): string => String(backup[setting]);
      const [policy, keepsPruning] = [policyOf(after.backup), isPruning(after.backup)];
      const isLost = keepsPruning && isPruning(before.backup) && keepsLess(policyOf(before.backup), policy);
      const message = "the backups that the new setting does not keep are deleted";
      return lossIf(isLost, `${setting}=${policy}`, ["backup", setting], message);
    },
  };
}

const HOURS: Readonly<Record<string, number>> = { h: 1, d: 24, w: 7 * 24, m: 30 * 24, y: 365 * 24 };

/** A count such as `3`, or a period such as `30d` or `1y6m` in hours. Empty, 0 and -1 mean no limit. */
function amountKept(text: string): number {
  const parts = [...text.matchAll(/(-?\d+)([hdwmy]?)/g)];
  const amount = parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (HOURS[unit] ?? 1), 0);
  return amount > 0 ? amount : Infinity;
}

export function isShorter(before: string, after: string): boolean {
  return amountKept(after) < amountKept(before);
}

/** `restic forget` keeps what any one of its `--keep-*` flags keeps. */
export function resticKeepsLess(before: string, after: string): boolean {
  const flagsOf = (text: string): Map<string, string> =>
    new Map([...text.matchAll(/--(keep-[a-z-]+)[= ]+(\S+)/g)].map(([, flag = "", value = ""]) => [flag, value]));
  const kept = flagsOf(after);
  return [...flagsOf(before)].some(([flag, value]) => {
    const now = kept.get(flag);
    return value !== "0" && (now === undefined || now === "0" || isShorter(value, now));
  });
}
