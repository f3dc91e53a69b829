import { table } from "../../client/process/terminal";
import { ageOf } from "../../core/basics/time";
import { countOf, listOf } from "../../core/basics/wording";
import { formatAmount } from "../../core/review/estimate";
import type { Overview, OverviewEntry } from "../../core/review/overview";
import { causeLines } from "./own-readiness";

const HEADINGS = ["OBJECT", "OWNER", "READY", "CPU", "MEMORY", "STORAGE", "PUBLIC", "BACKUP"];

/** A summary, the objects, why some are not ready, and the quota. */
export function renderOverview(overview: Overview, now: number): string {
  const { objects, quota, unreadable } = overview;
  const noBackup = unreadable.includes("Backup") ? "?" : "none";
  const rows = objects.map((entry) => [
    ...[entry.key, ownerCell(entry), entry.ready ? "yes" : "no", ...sizeCells(entry), entry.isPublic ? "yes" : "no"],
    entry.newestBackup ? `${ageOf(entry.newestBackup.takenAt, now)} ago` : noBackup,
  ]);
  const troubled = objects.filter(({ ready }) => !ready);
  const limits = quota.map(({ resource, used, limit, isFull }) => [resource, used, limit, isFull ? "full" : ""]);
  return [
    summaryOf(overview),
    ...(rows.length > 0 ? ["", table([HEADINGS, ...rows])] : []),
    ...troubled.flatMap(({ key, message, causes }) => causeLines({ key, causes: [message, ...causes] })),
    ...["", limits.length > 0 ? table([["QUOTA", "USED", "LIMIT"], ...limits]) : "The tenant shows no quota."],
    ...(unreadable.length > 0 ? ["", `Your role may not read ${listOf(unreadable, "or")} objects.`] : []),
  ].join("\n");
}

function summaryOf({ tenant, objects, quota }: Overview): string {
  const counted = (wording: string, isCounted: (entry: OverviewEntry) => boolean): string[] => {
    const count = objects.filter(isCounted).length;
    return count > 0 ? [`${count} ${wording}`] : [];
  };
  const parts = [
    countOf(objects.length, "object"),
    ...counted("not ready", ({ ready }) => !ready),
    ...counted("unowned", ({ madeBy }) => madeBy === "hand"),
    ...counted("public", ({ isPublic }) => isPublic),
    ...quota.filter(({ isFull }) => isFull).map(({ resource }) => `${resource} is full`),
  ];
  return `${tenant}: ${parts.join(", ")}`;
}

function ownerCell({ owner, madeBy }: OverviewEntry): string {
  if (owner) return `${owner.project}/${owner.stack}`;
  return { hand: "none", platform: "the platform", stack: "an unnamed stack" }[madeBy];
}

function sizeCells({ size }: OverviewEntry): string[] {
  return (["cpu", "memory", "storage"] as const).map((resource) =>
    size ? formatAmount(resource, size[resource]) : "?",
  );
}
