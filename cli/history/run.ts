import type { ObjectChange } from "../../core/review/report";
import { flat } from "../lib/report/lines";
import type { Format } from "../lib/options";
import { stackNamed, synthesizeApp } from "../../client/app/synthesize";
import { printJson, printProgress, printResult, table } from "../../client/process/terminal";
import { forgottenAmong } from "../lib/history/departures";
import { type Departure, type Revision, scanRevisions } from "../lib/history/revisions";
import { parseSince } from "./since";

export interface HistoryFlags {
  readonly since?: string;
  readonly format: Format;
}

/** One revision in the command's JSON, which is a public format. What was not recorded is `null`. */
interface Entry {
  readonly revision: number;
  readonly time: string;
  /** The store's id of the state's version. */
  readonly versionId: string;
  readonly by: string | null;
  readonly commit: string | null;
  readonly hasUncommittedChanges: boolean | null;
  readonly ciRun: string | null;
  /** For a rollback, the revision that it put back. */
  readonly rollbackTo: number | null;
  readonly summary: string;
  readonly changes: readonly Pick<ObjectChange, "object" | "action">[];
}

type Listed = Omit<Revision, "objects" | "state">;

export async function history(stackName: string, { since, format }: HistoryFlags): Promise<void> {
  const start = since === undefined ? -Infinity : parseSince(since, Date.now());
  const app = await synthesizeApp();
  const stack = stackNamed(app, stackName);
  const revisions: Listed[] = [];
  const scan = await scanRevisions(stack, ({ number, version, changes, deploy }) => {
    if (version.time.getTime() >= start) revisions.push({ number, version, changes, deploy });
  });
  const { forgotten, warnings } = await forgottenAmong(scan.departures, stack, app);
  const entries = revisions.map((revision) => entryOf(revision, forgotten));
  for (const warning of [...scan.warnings, ...warnings]) printProgress(`warning: ${warning}`);
  if (format === "json") printJson(entries);
  else if (entries.length > 0) printResult(renderEntries(entries));
  else printResult(since === undefined ? "No revisions yet." : "No revisions in that time.");
}

const SHORT_COMMIT = 8;

/** A link is too long for a column, so it follows its row. */
function renderEntries(entries: readonly Entry[]): string {
  const rows = entries.map(({ revision, time, by, commit, hasUncommittedChanges, summary }) => {
    const code = (commit?.slice(0, SHORT_COMMIT) ?? "-") + (hasUncommittedChanges ? "+uncommitted" : "");
    return [String(revision), time, by ?? "-", code, flat(summary)];
  });
  const [heading = "", ...lines] = table([["REVISION", "TIME", "BY", "COMMIT", "SUMMARY"], ...rows]).split("\n");
  const indent = " ".repeat(heading.indexOf("TIME"));
  const links = entries.map(({ ciRun }) => (ciRun === null ? [] : [indent + flat(ciRun)]));
  return [heading, ...lines.flatMap((line, index) => [line, ...(links[index] ?? [])])].join("\n");
}

function entryOf({ number, version, changes: recorded, deploy }: Listed, forgotten: readonly Departure[]): Entry {
  const { by = null, commit = null, hasUncommittedChanges = null, ciRun = null, rollbackTo = null } = deploy ?? {};
  const kept = forgotten.filter(({ revision }) => revision === number).map(({ key }) => key);
  const changes = recorded.map((change) =>
    kept.includes(change.object) ? { ...change, action: "forget" as const } : change,
  );
  return {
    revision: number,
    time: version.time.toISOString().replace(/\.\d+Z$/, "Z"),
    versionId: version.id,
    ...{ by, commit, hasUncommittedChanges, ciRun, rollbackTo },
    summary: (rollbackTo === null ? "" : `rolled back to ${rollbackTo}: `) + summarize(changes),
    changes: changes.map(({ object, action }) => ({ object, action })),
  };
}

const PAST = { destroy: "destroyed", forget: "forgot", replace: "replaced", update: "updated", create: "created" };
const MOST_NAMED = 3;

/** `destroyed Kafka/old; updated Postgres/app-db (spec.size)` */
function summarize(changes: readonly ObjectChange[]): string {
  const parts = Object.entries(PAST).flatMap(([action, verb]) => {
    const objects = changes.filter((change) => change.action === action);
    const names = objects.map(({ object, fields }) =>
      action === "update" ? `${object} (${few(fields.map(({ path }) => path))})` : object,
    );
    return names.length > 0 ? [`${verb} ${few(names)}`] : [];
  });
  return parts.join("; ");
}

function few(names: readonly string[]): string {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return names.slice(0, MOST_NAMED).join(", ") + more;
}
