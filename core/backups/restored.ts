import { childOf, Deferred, type Fields, isFields, valueAt, withValueAt } from "../basics/values";
import { objectKey } from "../contract/keys";
import { CONTENT_FIELDS, contentsOf, restoredContents } from "../contract/restore-marks";
import { lastAppliedSpec } from "../kubernetes/apply";
import type { LiveObject } from "../kubernetes/live-object";

// A RestoreJob switches a Postgres' `bootstrap` on, which stops the chart's job for users and databases. Once it is off
// again, that job drops whatever the spec does not list.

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

export function isBootstrapping(spec: unknown): boolean {
  return valueAt(spec, ["bootstrap", "enabled"]) === true;
}

/** Whether a RestoreJob switched `bootstrap` on. If the code did, the kind's own rules apply instead. */
function isRestored(live: LiveObject): boolean {
  return (
    isBootstrapping(live.spec) && (restoredContents(live) !== undefined || !isBootstrapping(lastAppliedSpec(live)))
  );
}

/** Whether a restore has switched a Postgres' `bootstrap` on, and the declared spec does not touch that. */
export function leavesRestoreOpen(live: LiveObject, code: Fields): boolean {
  return live.kind === "Postgres" && isRestored(live) && valueAt(code, ["bootstrap", "enabled"]) === undefined;
}

/** Restored databases or users that an edit would have the chart drop. */
export interface Unlisted {
  readonly field: (typeof CONTENT_FIELDS)[number];
  /** By name, what to declare. */
  readonly entries: Fields;
}

/** `code` is the declared spec, `result` the spec after the deploy, and `tenant` has every live object by key. */
export function findUnlisted(
  live: LiveObject,
  code: unknown,
  result: Fields,
  tenant: ReadonlyMap<string, LiveObject>,
): Unlisted[] {
  if (live.kind !== "Postgres" || !isRestored(live)) return [];
  const endsRestore = !isBootstrapping(result);
  // The spec has only what the source had at its backup, and the archive goes on after that.
  const later = restoredContents(live) ?? tenant.get(objectKey("Postgres", findSourceName(live)))?.spec;
  const restored = contentsOf(later, live.spec);
  return CONTENT_FIELDS.flatMap((field) => {
    const lists = (spec: unknown, name: string): boolean => valueAt(spec, [field, name]) !== undefined;
    const isAtRisk = (name: string): boolean =>
      endsRestore && !(childOf(code, field) instanceof Deferred)
        ? !lists(code, name)
        : (endsRestore || lists(live.spec, name)) && !lists(result, name);
    const missing = Object.entries(restored[field]).filter(([name]) => isAtRisk(name));
    const entries = Object.fromEntries(missing.map(([name, entry]) => [name, withoutEmpty(entry)]));
    return missing.length > 0 ? [{ field, entries }] : [];
  });
}

/** The source of a restore that `restore` did not run, by its archive's name: the namespace and the object. */
export function findSourceName({ metadata, spec }: LiveObject): string {
  const archive = String(valueAt(spec, ["bootstrap", "oldName"]));
  const prefix = [`${metadata.namespace ?? ""}-`, "postgres-"].find((start) => archive.startsWith(start)) ?? "";
  return archive.slice(prefix.length);
}

/** A read fills in empty defaults, which nobody needs to copy. */
export function withoutEmpty(value: unknown): unknown {
  if (!isFields(value)) return value;
  const entries = Object.entries(value).map(([key, child]) => [key, withoutEmpty(child)] as const);
  const isEmpty = (child: unknown): boolean => typeof child === "object" && Object.keys(child ?? {}).length === 0;
  return Object.fromEntries(entries.filter(([, child]) => !isEmpty(child))) satisfies Fields;
}
