import { childOf, isFields, isList, mapValues, withoutUnset } from "../basics/values";
import { PLATFORMS } from "../platform/releases";
import { childField, defaultOn, type Field } from "../platform/schema/field";
import { differences, withoutDefaults } from "../platform/differences";

/**
 * Removes two kinds of defaults that the API adds on a read and that our own defaults do not cover: a default in place
 * of a null, and another release's default if the cloud does not run the stack's `platform`.
 */
export function withoutServerDefaults(live: unknown, written: unknown, field: Field | undefined): unknown {
  if (!field) return live;
  if (written === null && isDefault(live, field)) return null;
  if (written === undefined && field.facts.defaultOn && isDefault(live, field)) return undefined;
  const inside = (value: unknown, key: string | number): unknown =>
    withoutServerDefaults(value, childOf(written, key), childField(field, key));
  if (isList(live)) return live.map(inside);
  if (!isFields(live)) return live;
  return withoutUnset(mapValues(live, inside));
}

function isDefault(value: unknown, field: Field): boolean {
  return PLATFORMS.some((platform) => {
    const empty = field.type === "list" ? [] : {};
    const expected = field.type === "object" ? empty : (defaultOn(field, platform) ?? empty);
    return differences(expected, withoutDefaults(value, field, platform), field).length === 0;
  });
}
