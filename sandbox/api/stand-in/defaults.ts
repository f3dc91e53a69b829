import { type Fields, isFields, isList, mapValues } from "../../../core/basics/values";
import type { Kind } from "../../../core/platform/kind";
import type { Platform } from "../../../core/platform/releases";
import { defaultOn, type Field, fieldOf, isServed } from "../../../core/platform/schema/field";

/**
 * A spec as the API shows it. A missing field and a null get their default, and so does a map or list of the wrong
 * type. Unlike Helm, the API does not merge a map over its default.
 */
export function withApiDefaults(kind: Kind, spec: unknown, platform: Platform): Fields {
  /** Inside map entries and list items, the charts' schemas have defaults only for the scalars of a node group. */
  function defaultOf(field: Field, isInEntry: boolean): unknown {
    const fallback = defaultOn(field, platform);
    return !isInEntry || (kind.kind === "Kubernetes" && typeof fallback !== "object") ? fallback : undefined;
  }

  function fill(field: Field, value: unknown, isInEntry: boolean): unknown {
    const candidates = [value, defaultOf(field, isInEntry)];
    if (field.type === "list") return (candidates.find(isList) ?? []).map((item) => fill(field.item, item, true));
    const entries = { ...candidates.find(isFields) };
    if (field.type === "map") return mapValues(entries, (entry) => fill(field.item, entry, true));
    if (field.type === "free") return entries;
    if (field.type !== "object") return candidates.find((candidate) => candidate != null) ?? null;
    for (const [key, child] of field.fields) {
      const isShown = entries[key] !== undefined || defaultOf(child, isInEntry) !== undefined;
      if (isShown && isServed(child, platform)) entries[key] = fill(child, entries[key], isInEntry);
    }
    return entries;
  }

  // Add the defaults of maps with entries (`nodeGroups` up to 1.5), which the kind declares in `merged`.
  const written = isFields(spec) ? spec : {};
  const maps = mapValues(kind.merged?.({}, platform) ?? {}, (fallback, key) => [written[key], fallback].find(isFields));
  return fill(fieldOf(kind.schema), { ...written, ...maps }, false) as Fields;
}
