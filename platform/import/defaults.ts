import { bodyJson } from "../body-json";
import type { Kind } from "../kind";
import type { LiveObject } from "../live-object";
import { appliedSpec } from "../protection";
import type { Platform } from "../releases";
import { defaultOn, type Field, fieldAt, fieldOf, forEachField } from "../schema/field";
import { completeSpec, effectiveSpec } from "../spec";
import { type Fields, isFields, type Path, startsWith, withValueAt } from "../values";

/**
 * The object's spec without the defaults that can go unsaid. Client-side apply deletes a key that the last apply had
 * sent, and replaces a list as a whole, so those stay: the cloud's default may not be the one that the model knows.
 */
export function withoutDefaults(
  kind: Kind,
  object: LiveObject & { readonly spec: Fields },
  platform: Platform,
): Fields {
  const outcomeOf = (spec: Fields): string => {
    const sent = completeSpec(kind, spec, platform);
    // Sent to the object as it is, and to a tenant that does not have it.
    return bodyJson([appliedSpec(object, sent), effectiveSpec(kind, sent, platform)]);
  };
  const outcome = outcomeOf(object.spec);

  // Nearly always they can all go at once, and halving finds those that cannot.
  const drop = (spec: Fields, paths: readonly Path[]): Fields => {
    const shorter = paths.reduce((rest, path) => withValueAt(rest, path, undefined) as Fields, spec);
    if (outcomeOf(shorter) === outcome) return shorter;
    if (paths.length === 1) return spec;
    const half = paths.length >> 1;
    return drop(drop(spec, paths.slice(0, half)), paths.slice(half));
  };

  // Each round can leave a section empty for the next.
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
    // A version's default moves between releases.
    if (path.at(-1) !== "version" && isDefault(field, value, platform)) paths.push(path);
  });
  return paths;
}

function isDefault(field: Field, value: unknown, platform: Platform): boolean {
  const fallback = defaultOn(field, platform);
  if (fallback === undefined) return false;
  if (field.type === "object") return isFields(value) && Object.keys(value).length === 0;
  // A size that the construct sends anyway is better seen.
  if (field.facts.sent !== undefined && typeof value !== "object" && value !== "") return false;
  return bodyJson(value) === bodyJson(fallback);
}
