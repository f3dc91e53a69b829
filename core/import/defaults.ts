import { bodyJson } from "../yaml/body-json";
import type { Kind } from "../platform/kind";
import type { LiveObject } from "../kubernetes/live-object";
import { appliedSpec } from "../kubernetes/apply";
import type { Platform } from "../platform/releases";
import { defaultOn, type Field, fieldAt, fieldOf, forEachField } from "../platform/schema/field";
import { completeSpec, effectiveSpec } from "../platform/spec";
import { type Fields, isFields, type Path, startsWith, withValueAt } from "../basics/values";

/**
 * The object's spec without the defaults that are safe to omit. Keys that the last apply sent stay, since client-side
 * apply would delete them, and so do list items, since a list is replaced whole. The cloud's default may differ from
 * the default that this package knows.
 */
export function withoutServerDefaults(
  kind: Kind,
  object: LiveObject & { readonly spec: Fields },
  platform: Platform,
): Fields {
  const outcomeOf = (spec: Fields): string => {
    const sent = completeSpec(kind, spec, platform);
    // Both must stay the same: the result of updating the live object, and of creating it anew.
    return bodyJson([appliedSpec(object, sent), effectiveSpec(kind, sent, platform)]);
  };
  const outcome = outcomeOf(object.spec);

  // Usually all the paths can be dropped at once. If not, bisection finds the paths that must stay.
  const drop = (spec: Fields, paths: readonly Path[]): Fields => {
    const shorter = paths.reduce((rest, path) => withValueAt(rest, path, undefined) as Fields, spec);
    if (outcomeOf(shorter) === outcome) return shorter;
    if (paths.length === 1) return spec;
    const half = paths.length >> 1;
    return drop(drop(spec, paths.slice(0, half)), paths.slice(half));
  };

  // Repeat, because a round can leave an empty section that the next round can drop.
  for (let spec = object.spec; ;) {
    const shorter = drop(spec, defaultPaths(fieldOf(kind.schema), spec, platform));
    if (bodyJson(shorter) === bodyJson(spec)) return spec;
    spec = shorter;
  }
}

function defaultPaths(root: Field, spec: Fields, platform: Platform): Path[] {
  const paths: Path[] = [];
  forEachField(root, spec, (field, value, path) => {
    const isOptional = path.length > 0 && fieldAt(root, path.slice(0, -1))?.type === "object";
    const isInList = path.some((key) => typeof key === "number");
    const last = paths.at(-1);
    if (!isOptional || isInList || (last && startsWith(path, last))) return;
    // `version` always stays, because its default changes between releases.
    if (path.at(-1) !== "version" && isDefault(field, value, platform)) paths.push(path);
  });
  return paths;
}

function isDefault(field: Field, value: unknown, platform: Platform): boolean {
  const fallback = defaultOn(field, platform);
  if (fallback === undefined) return false;
  if (field.type === "object") return isFields(value) && Object.keys(value).length === 0;
  // Keep a size that the construct sends anyway, so that the code shows it.
  if (field.facts.sent !== undefined && typeof value !== "object" && value !== "") return false;
  return bodyJson(value) === bodyJson(fallback);
}
