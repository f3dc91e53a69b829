import type { Kind } from "../kind";
import type { Platform } from "../releases";
import type { Risk } from "../risk";
import { childField, type Field, fieldOf } from "../schema/field";
import { effectiveSpec, guarded, ifKnown, unlessMalformed } from "../spec";
import { childOf, Deferred, type Fields, isFields, isList, type Path } from "../values";
import { byName, differences } from "./compare";

/** What a kind's declaration says about an edit, apart from lost contents. Both specs have their defaults. */
export function editRisks(kind: Kind, before: Fields, after: Fields, platform: Platform): Risk[] {
  const across = unlessMalformed(() => ifKnown(() => kind.risks?.(guarded(before), guarded(after), platform)));
  return [...fieldRisks(fieldOf(kind.schema), before, after, []), ...(across ?? [])];
}

/** What a new object opens to the public, beyond one that has only defaults. */
export function exposureRisks(kind: Kind, spec: Fields, platform: Platform): Risk[] {
  return editRisks(kind, effectiveSpec(kind, {}, platform), spec, platform).filter(({ risk }) => risk === "exposes");
}

function fieldRisks(field: Field | undefined, before: unknown, after: unknown, path: Path): Risk[] {
  if (!field || after instanceof Deferred || differences(before, after, field, path).length === 0) return [];
  const effect = unlessMalformed(() => field.facts.onEdit?.(before, after));
  const inside = pairsIn(field, before, after).flatMap(([key, old]) =>
    fieldRisks(childField(field, key), old, childOf(after, key), [...path, key]),
  );
  return [...(effect ? [{ ...effect, path }] : []), ...inside];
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
