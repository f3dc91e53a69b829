import { childOf, type Fields, isFields, isList, withValueAt } from "../basics/values";
import { byName, type Difference, differences, type Step } from "../platform/differences";
import { childField, type Field } from "../platform/schema/field";

/** Why a manifest must not be sent, if there is a reason. `edits` are what it changes since the last one that had none. */
export type Objection = (manifest: Fields, edits: readonly Difference[]) => string | undefined;

export interface KeptField {
  readonly steps: readonly Step[];
  readonly reason: string;
}

/** A place in the manifest that is being put back. */
interface Place {
  readonly steps: readonly Step[];
  readonly field?: Field;
  /** Set for an entry of a map or a list, such as a database. It stays or goes as a whole. */
  readonly isEntry?: boolean;
  /** The whole manifest, with a value in this place. */
  readonly whole: (value: unknown) => Fields;
}

/** As much of `earlier` as meets no objection, and `current` everywhere else. */
export function putBack(
  current: Fields,
  earlier: Fields,
  root: Field | undefined,
  object: Objection,
): { manifest: Fields; kept: KeptField[] } {
  let kept: KeptField[] = [];

  function merge(now: unknown, then: unknown, place: Place): unknown {
    const edits = differences(now, then, place.field, place.steps);
    if (edits.length === 0) return now;
    const reason = object(place.whole(then), edits);
    if (reason === undefined) return then;

    const [isStaying, isReturning] = [then === undefined, now === undefined];
    const canSplit = !isStaying || (place.field !== undefined && !place.isEntry);
    if (canSplit && isFields(now) && isFields(then ?? {})) return mergeMap(now, then, place);
    if (canSplit && isList(now) && hasNames(now) && hasNames(then ?? [])) return mergeList(now, then ?? [], place);
    // A user can come back without its old password, since the platform then makes one.
    const mayBeEmpty = isReturning && isFields(then) && place.field && object(place.whole({}), []) === undefined;
    if (mayBeEmpty) return mergeMap({}, then, place);
    kept.push({ steps: place.steps, reason });
    return now;
  }

  function mergeMap(now: Fields, then: unknown, place: Place): unknown {
    const keys = new Set([...Object.keys(now), ...Object.keys(then ?? {})]);
    return [...keys].reduce<unknown>((map, key) => mergeChild(map, key, key, childOf(then, key), place), now);
  }

  function mergeList(now: readonly unknown[], then: unknown, place: Place): unknown {
    const wanted = byName(then as unknown[]) ?? new Map<string, unknown>();
    const names = new Set([...(byName(now)?.keys() ?? []), ...wanted.keys()]);
    return [...names].reduce((list, name) => {
      const index = list.findIndex((item) => childOf(item, "name") === name);
      return mergeChild(list, index < 0 ? list.length : index, { name }, wanted.get(name), place) as unknown[];
    }, now);
  }

  function mergeChild(parent: unknown, key: string | number, step: Step, then: unknown, place: Place): unknown {
    const merged = merge(childOf(parent, key), then, {
      steps: [...place.steps, step],
      field: childField(place.field, key),
      isEntry: place.field?.type !== "object",
      whole: (value) => place.whole(withValueAt(parent, [key], value)),
    });
    return withValueAt(parent, [key], merged);
  }

  const top: Place = { steps: [], field: root, whole: (value) => value as Fields };
  // One field can stand in the way of another that comes before it, as a role does that names a user.
  const first = merge(current, earlier, top);
  kept = [];
  return { manifest: merge(first, earlier, top) as Fields, kept };
}

function hasNames(value: unknown): boolean {
  return isList(value) && byName(value) !== undefined;
}
