import type { ObjectChange } from "../../platform/review/report";
import { flat } from "../diff/lines";
import type { Format } from "../options";
import { loadStack } from "../stack/synthesize";
import { printJson, printProgress, printResult, table } from "../terminal";
import { scanRevisions } from "./revisions";

interface Entry {
  readonly revision: number;
  readonly time: string;
  /** The store's id of the state's version. */
  readonly versionId: string;
  readonly summary: string;
  readonly changes: readonly Pick<ObjectChange, "object" | "action">[];
}

export async function history(stackName: string, format: Format): Promise<void> {
  const entries: Entry[] = [];
  const { warnings } = await scanRevisions(await loadStack(stackName), ({ number, version, changes }) => {
    entries.push({
      revision: number,
      time: version.time.toISOString().replace(/\.\d+Z$/, "Z"),
      versionId: version.id,
      summary: summarize(changes),
      changes: changes.map(({ object, action }) => ({ object, action })),
    });
  });
  for (const warning of warnings) printProgress(`warning: ${warning}`);
  const rows = entries.map(({ revision, time, summary }) => [String(revision), time, flat(summary)]);
  if (format === "json") printJson(entries);
  else printResult(rows.length > 0 ? table([["REVISION", "TIME", "SUMMARY"], ...rows]) : "No revisions yet.");
}

const PAST = { destroy: "destroyed", replace: "replaced", update: "updated", create: "created" };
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
