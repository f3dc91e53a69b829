import type { ObjectChange } from "../../core/review/report";
import { flat } from "../lib/report/lines";
import type { Format } from "../lib/options";
import { stackNamed, synthesizeApp } from "../../client/app/synthesize";
import { printJson, printProgress, printResult, table } from "../../client/process/terminal";
import { forgottenAmong } from "../lib/history/departures";
import { type Departure, type Revision, scanRevisions } from "../lib/history/revisions";

interface Entry {
  readonly revision: number;
  readonly time: string;
  /** The store's id of the state's version. */
  readonly versionId: string;
  readonly summary: string;
  readonly changes: readonly Pick<ObjectChange, "object" | "action">[];
}

export async function history(stackName: string, format: Format): Promise<void> {
  const app = await synthesizeApp();
  const stack = stackNamed(app, stackName);
  const revisions: Omit<Revision, "objects">[] = [];
  const scan = await scanRevisions(stack, ({ number, version, changes }) =>
    revisions.push({ number, version, changes }),
  );
  const { forgotten, warnings } = await forgottenAmong(scan.departures, stack, app);
  const entries = revisions.map((revision) => entryOf(revision, forgotten));
  for (const warning of [...scan.warnings, ...warnings]) printProgress(`warning: ${warning}`);
  const rows = entries.map(({ revision, time, summary }) => [String(revision), time, flat(summary)]);
  if (format === "json") printJson(entries);
  else printResult(rows.length > 0 ? table([["REVISION", "TIME", "SUMMARY"], ...rows]) : "No revisions yet.");
}

function entryOf(
  { number, version, changes: recorded }: Omit<Revision, "objects">,
  forgotten: readonly Departure[],
): Entry {
  const kept = forgotten.filter(({ revision }) => revision === number).map(({ key }) => key);
  const changes = recorded.map((change) =>
    kept.includes(change.object) ? { ...change, action: "forget" as const } : change,
  );
  return {
    revision: number,
    time: version.time.toISOString().replace(/\.\d+Z$/, "Z"),
    versionId: version.id,
    summary: summarize(changes),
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
