import { ageOf } from "../basics/time";
import { valueAt } from "../basics/values";
import { isBackupKind, type NewestBackup } from "../platform/backups/api";
import { isCauseOfBackup } from "../guard/rules/last-backups";
import type { Report, SafetyNet } from "./report";
import type { Subject } from "../terraform/subject";

/** Each object's newest good backup by its key, or the reason why the backups could not be read. */
export type KnownBackups = ReadonlyMap<string, NewestBackup> | "forbidden" | "failed";

/** The objects whose backups a review shows or warns of. */
export function objectsToLookUp(report: Report): string[] {
  const destroyed = report.risks.filter(({ risk }) => risk === "destroys").map(({ object }) => object);
  return report.cluster ? [] : [...destroyed, ...newPostgreses(report)];
}

/** Adds to each `destroys` risk the backup to restore from, and warns of a new Postgres that would reuse an archive. */
export function withSafetyNets(
  report: Report,
  subjects: readonly Subject[],
  known: KnownBackups,
  now: number,
  backedUp: readonly string[] = [],
): Report {
  const netOf = (key: string): SafetyNet => {
    if (report.cluster) return { state: "none", message: "none; the platform backs up nothing inside a cluster" };
    const net = platformNet(key, known, now);
    const backup = valueAt(subjects.find((subject) => subject.key === key)?.live, ["spec", "backup"]);
    const hasOwn = net.state === "none" && valueAt(backup, ["enabled"]) === true && valueAt(backup, ["schedule"]);
    return hasOwn
      ? { ...net, message: "none that the platform lists; its own backup settings may have made some" }
      : net;
  };
  const risks = report.risks.map((risk) => {
    if (!isCauseOfBackup(risk, backedUp))
      return risk.risk === "destroys" ? { ...risk, backup: netOf(risk.object) } : risk;
    const net = netOf(risk.object);
    const message = `a new one is taken first${net.state === "taken" ? `; ${net.message}` : ""}`;
    return { ...risk, backup: { ...net, takenFirst: true as const, message } };
  });
  const reused = newPostgreses(report).filter((key) => typeof known !== "string" && known.has(key));
  const warnings = reused.map(
    (key) =>
      `${key} has backups from an earlier Postgres of that name, and the new one would archive to the same path; give it another name`,
  );
  return { ...report, risks, warnings: [...report.warnings, ...warnings] };
}

function platformNet(key: string, known: KnownBackups, now: number): SafetyNet {
  const [kind = ""] = key.split("/");
  const newest = typeof known === "string" ? undefined : known.get(key);
  if (newest) return { state: "taken", ...newest, message: `the newest good one is ${ageOf(newest.takenAt, now)} old` };
  if (known === "forbidden") return { state: "unknown", message: "unknown; this identity cannot read backups" };
  if (known === "failed") return { state: "unknown", message: "unknown; the backups could not be read" };
  return { state: "none", message: isBackupKind(kind) ? "none" : `none; the platform has no driver for ${kind}` };
}

/** The keys of the Postgres objects that a deploy creates. */
function newPostgreses({ cluster, changes, drift }: Report): string[] {
  const created = changes.filter(({ action }) => action === "create");
  const remade = drift.filter(({ event }) => event === "deleted");
  const deleted = new Set(changes.filter(({ action }) => action === "destroy").map(({ object }) => object));
  const keys = [...created, ...remade].map(({ object }) => object);
  return cluster ? [] : keys.filter((key) => key.startsWith("Postgres/") && !deleted.has(key));
}
