import { canonicalJson, type Fields, isFields, valueAt } from "../../basics/values";
import { FIELD_MANAGER } from "../../contract/annotations";
import type { ObjectDescription } from "../../contract/stack-description";
import { qualifiedKind } from "../../kubernetes/built-in-kinds";
import {
  difference,
  fieldPaths,
  type FieldSet,
  type FieldsEntry,
  keysIn,
  managedFieldsOf,
  setAt,
  union,
} from "../../kubernetes/field-set";
import type { LiveObject } from "../../kubernetes/live-object";

// Server-side apply removes a field that has left a manifest only if its manager was the field's one owner. A handover
// makes the stack that owner just before it applies. It edits `managedFields` alone, so the apply changes all values at once.

/** Managers that wrote once and do not come back, unlike a controller. */
const ONE_TIME_WRITER = /^(helm|kubectl(-.+)?|before-first-apply)$/;

/** Where the API fills in `rollingUpdate`, and then refuses it beside any other type. */
const STRATEGIES: Readonly<Record<string, string>> = {
  Deployment: "strategy",
  DaemonSet: "updateStrategy",
  StatefulSet: "updateStrategy",
};

export interface Handover {
  /** The new `managedFields`. */
  readonly entries: readonly FieldsEntry[];
  /** The fields that other managers give up, as `fieldPaths` names them. */
  readonly released: readonly string[];
}

/** What must be handed over before `manifest` is applied to `live`, if anything. */
export function handoverOf(object: ObjectDescription, manifest: Fields, live: LiveObject): Handover | undefined {
  if (object.isReplacedOnChange) return undefined;
  const before = managedFieldsOf(live);
  const ours = before.find(({ manager, operation }) => manager === FIELD_MANAGER && operation === "Apply");
  // A field's path can differ between versions.
  const apiVersion = ours?.apiVersion ?? object.apiVersion;
  const givers = before.filter(
    (entry) => ONE_TIME_WRITER.test(entry.manager) && entry.apiVersion === apiVersion && !entry.subresource,
  );
  const inherited = isInstalledByHelm(object, live) ? givers.filter(({ manager }) => manager === "helm") : [];
  const written = union(...[ours, ...inherited].map((entry) => entry?.fieldsV1 ?? {}));
  const owned = union(written, textKeys(written, live), staleStrategy(object, manifest, live));
  if (Object.keys(owned).length === 0) return undefined;

  const others = before.flatMap((entry) => {
    if (entry === ours) return [];
    if (!givers.includes(entry)) return [entry];
    const fieldsV1 = difference(entry.fieldsV1 ?? {}, owned, manifest);
    return Object.keys(fieldsV1).length > 0 ? [{ ...entry, fieldsV1 }] : [];
  });
  const kept = new Set(pathsOf(others));
  const released = pathsOf(givers).filter((path) => !kept.has(path));
  const isSettled = pathsOf(others).length === pathsOf(before.filter((entry) => entry !== ours)).length;
  if (isSettled && canonicalJson(owned) === canonicalJson(ours?.fieldsV1)) return undefined;
  const entry = { manager: FIELD_MANAGER, operation: "Apply", apiVersion, fieldsType: "FieldsV1", ...ours };
  return { entries: [{ ...entry, fieldsV1: owned }, ...others], released };
}

function pathsOf(entries: readonly FieldsEntry[]): string[] {
  return entries.flatMap(({ fieldsV1 = {} }) => fieldPaths(fieldsV1));
}

/** Only the same release takes all of Helm's fields. Other code may declare just a part of the object. */
function isInstalledByHelm({ release }: ObjectDescription, { metadata: { annotations = {} } }: LiveObject): boolean {
  return release === ["namespace", "name"].map((part) => annotations[`meta.helm.sh/release-${part}`]).join("/");
}

/** The API moves a Secret's `stringData` to `data`, and records no owner for it there. */
function textKeys(written: FieldSet, live: LiveObject): FieldSet {
  const own = keysIn(written, "stringData");
  if (qualifiedKind(live) !== "Secret" || own.length === 0 || !isFields(live.data)) return {};
  const known = managedFieldsOf(live).flatMap(({ fieldsV1 }) =>
    ["data", "stringData"].flatMap((map) => keysIn(fieldsV1, map)),
  );
  // A key that nobody knows has left `stringData` in an earlier deploy.
  const keys = Object.keys(live.data).filter((key) => own.includes(key) || !known.includes(key));
  return union(...keys.map((key) => setAt(["data", key])));
}

function staleStrategy(object: ObjectDescription, manifest: Fields, live: LiveObject): FieldSet {
  const field = STRATEGIES[qualifiedKind(object)];
  if (field === undefined) return {};
  const type = valueAt(manifest, ["spec", field, "type"]);
  const path = ["spec", field, "rollingUpdate"];
  const settings = valueAt(live, path);
  return typeof type === "string" && type !== "RollingUpdate" && settings ? setAt(path, settings) : {};
}
