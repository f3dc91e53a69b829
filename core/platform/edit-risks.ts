import type { Kind } from "./kind";
import { changed, riskIf } from "./kinds/common/edits";
import type { Platform } from "./releases";
import type { Risk } from "./risk";
import { childField, type Field, fieldOf } from "./schema/field";
import { podSize } from "./sizing/sizes";
import { effectiveSpec, guarded, ifKnown, unlessMalformed } from "./spec";
import {
  childOf,
  Deferred,
  type Fields,
  isFields,
  isList,
  type Path,
  startsWith,
  valueAt,
  withValueAt,
} from "../basics/values";
import { byName, differences } from "./differences";

/** What a kind's declaration says about an edit, apart from the data that it destroys. Both specs have their defaults. */
export function editRisks(kind: Kind, before: Fields, after: Fields, platform: Platform): Risk[] {
  const across = unlessMalformed(() => ifKnown(() => kind.risks?.(guarded(before), guarded(after), platform)));
  const unread = [before, after].flatMap((spec) => unlessMalformed(() => kind.unread?.(spec)) ?? []);
  return [...fieldRisks(fieldOf(kind.schema), before, after, []), ...(across ?? [])].filter(
    ({ risk, path }) => risk !== "impossible" || !unread.some((field) => startsWith(path, field)),
  );
}

/** The spec that will be in effect: `after`, but with the earlier value wherever the platform cannot or does not follow. */
export function withoutFutileEdits(kind: Kind, before: Fields, after: Fields, platform: Platform): Fields {
  return editRisks(kind, before, after, platform)
    .filter(({ risk, path }) => (risk === "impossible" || risk === "ignored") && valueAt(after, path) !== undefined)
    .reduce(
      (spec, { path }) => withValueAt(spec, path, valueAt(before, path) ?? valueAt(after, path)) as Fields,
      after,
    );
}

/** What a new object exposes to the public, compared with an object that has only defaults. */
export function exposureRisks(kind: Kind, spec: Fields, platform: Platform): Risk[] {
  return editRisks(kind, effectiveSpec(kind, {}, platform), spec, platform).filter(({ risk }) => risk === "exposes");
}

function fieldRisks(field: Field | undefined, before: unknown, after: unknown, path: Path): Risk[] {
  if (!field || after instanceof Deferred || differences(before, after, field, path).length === 0) return [];
  const effect = unlessMalformed(() => field.facts.onEdit?.(before, after));
  const inside = pairsIn(field, before, after).flatMap(([key, old]) =>
    fieldRisks(childField(field, key), old, childOf(after, key), [...path, key]),
  );
  return [...(effect ? [{ ...effect, path }] : []), ...resizeRisks(field, before, after, path), ...inside];
}

/** Every operator and controller replaces a pod whose limits change. The limits come from two fields together. */
function resizeRisks(field: Field, before: unknown, after: unknown, path: Path): Risk[] {
  if (field.type !== "object" || !field.fields.has("resourcesPreset") || !isFields(before) || !isFields(after))
    return [];
  const isRunning = [before, after].every(({ enabled, replicas }) => enabled !== false && replicas !== 0);
  const [old, size] = [before, after].map((pod) =>
    ifKnown(() => podSize(guarded(pod as Parameters<typeof podSize>[0]))),
  );
  const edited = changed(before.resources, after.resources) ? "resources" : "resourcesPreset";
  return riskIf(isRunning && changed(old, size), "disrupts", [...path, edited], "the pods restart with the new limits");
}

/** The keys inside `after` that an edit can touch, each with its earlier value. An added or removed entry is no edit. */
function pairsIn(field: Field, before: unknown, after: unknown): (readonly [string | number, unknown])[] {
  if (field.type === "object") return [...field.fields.keys()].map((key) => [key, childOf(before, key)]);
  const named = isList(before) && isList(after) && byName(after) ? byName(before) : undefined;
  const pairs = isList(after)
    ? after.map((item, at) => [at, named ? named.get(childOf(item, "name") as string) : childOf(before, at)] as const)
    : Object.keys(isFields(after) ? after : {}).map((key) => [key, childOf(before, key)] as const);
  return pairs.filter(([, old]) => old !== undefined);
}
