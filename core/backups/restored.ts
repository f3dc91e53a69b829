import { childOf, type Fields, isFields, valueAt, withValueAt } from "../basics/values";
import { listOf, quote } from "../basics/wording";
import { objectKey } from "../contract/keys";
import { WITHHELD } from "../contract/proposal";
import { CONTENT_FIELDS, contentsOf, restoredContents } from "../contract/restore-marks";
import { lastAppliedSpec } from "../kubernetes/apply";
import type { LiveObject } from "../kubernetes/live-object";
import { type Edit, editsIn, type Evidence } from "../guard/edits";
import type { ObjectRisk } from "../review/report";

// A RestoreJob switches a Postgres' `bootstrap` on, which stops the chart's job for users and databases. Once it is off
// again, that job drops whatever the spec does not list.

/** Refuses to end a restore, or to take something restored out of the spec, until the code lists all that was restored. */
export function restoredRisks(evidence: Evidence): ObjectRisk[] {
  return editsIn(evidence)
    .filter(({ object, live }) => object.kind === "Postgres" && isRestored(live))
    .flatMap((edit) => unlisted(edit, evidence));
}

/** What the driver sets beside `bootstrap.enabled`. The chart reads none of it while both switches are off. */
const LEFTOVERS = [
  ...["oldName", "serverName", "recoveryTime"].map((field) => ["bootstrap", field]),
  ...["destinationPath", "endpointURL", "s3CredentialsSecret", "endpointCA"].map((field) => ["backup", field]),
];

/** A live object without what an ended restore has left in its spec. No deploy removes that, so it would be drift for ever. */
export function withoutRestoreLeftovers(live: LiveObject): LiveObject {
  const { kind, spec } = live;
  if (kind !== "Postgres" || isBootstrapping(spec) || !valueAt(spec, ["bootstrap", "oldName"])) return live;
  const [sent, isArchiving] = [lastAppliedSpec(live), valueAt(spec, ["backup", "enabled"]) === true];
  const unread = LEFTOVERS.filter(
    (path) => valueAt(sent, path) === undefined && !(isArchiving && path[0] === "backup"),
  );
  return { ...live, spec: unread.reduce((rest, path) => withValueAt(rest, path, undefined) as Fields, spec ?? {}) };
}

function isBootstrapping(spec: unknown): boolean {
  return valueAt(spec, ["bootstrap", "enabled"]) === true;
}

/** Whether a RestoreJob switched `bootstrap` on. If the code did, the kind's own rules apply instead. */
function isRestored(live: LiveObject): boolean {
  return (
    isBootstrapping(live.spec) && (restoredContents(live) !== undefined || !isBootstrapping(lastAppliedSpec(live)))
  );
}

function unlisted({ object, live, result }: Edit, evidence: Evidence): ObjectRisk[] {
  const endsRestore = !isBootstrapping(result);
  // The spec has only what the source had at its backup, and the archive goes on after that.
  const restored = contentsOf(restoredContents(live) ?? sourceOf(live, evidence)?.spec, live.spec);
  const code = evidence.proposals[object.key]?.spec;

  return CONTENT_FIELDS.flatMap((field): ObjectRisk[] => {
    const lists = (spec: unknown, name: string): boolean => valueAt(spec, [field, name]) !== undefined;
    const isAtRisk = (name: string): boolean =>
      endsRestore && childOf(code, field) !== WITHHELD
        ? !lists(code, name)
        : (endsRestore || lists(live.spec, name)) && !lists(result, name);
    const missing = Object.entries(restored[field]).filter(([name]) => isAtRisk(name));
    if (missing.length === 0) return [];
    const names = listOf(
      missing.map(([name]) => quote(name)),
      "and",
    );
    const props = missing.map(([name, entry]) => `${JSON.stringify(name)}: ${JSON.stringify(withoutEmpty(entry))}`);
    const message = `the code lacks the restored ${names}, and the chart drops unlisted ${field} once bootstrap is off; add to ${field}: ${props.join(", ")}`;
    return [{ risk: "destroys", object: object.key, path: `spec.${field}`, message, refused: true }];
  });
}

/** The source of a RestoreJob that was made by hand, found by its archive's name: the namespace and the object. */
function sourceOf({ metadata, spec }: LiveObject, { live }: Evidence): LiveObject | undefined {
  const archive = String(valueAt(spec, ["bootstrap", "oldName"]));
  const prefix = [`${metadata.namespace ?? ""}-`, "postgres-"].find((start) => archive.startsWith(start)) ?? "";
  return live.get(objectKey("Postgres", archive.slice(prefix.length)));
}

/** A read fills in empty defaults, which nobody needs to copy. */
function withoutEmpty(value: unknown): unknown {
  if (!isFields(value)) return value;
  const entries = Object.entries(value).map(([key, child]) => [key, withoutEmpty(child)] as const);
  const isEmpty = (child: unknown): boolean => typeof child === "object" && Object.keys(child ?? {}).length === 0;
  return Object.fromEntries(entries.filter(([, child]) => !isEmpty(child))) satisfies Fields;
}
