import { Deferred, type Fields, forEachLeaf, type Path } from "../basics/values";
import { quote } from "../basics/wording";
import type { Kind } from "../platform/kind";
import type { Platform } from "../platform/releases";
import type { Loss, Neighbours } from "../platform/risk";
import { fieldOf, forEachField } from "../platform/schema/field";
import { effectiveSpec, guarded, ifKnown, unlessMalformed } from "../platform/spec";
import { contentKey } from "./keys";

/**
 * The keys of the data inside an object, such as `Postgres/app-db/databases/logs`. Data named by a token is omitted.
 */
export function contentKeys(kind: Kind, name: string, spec: Fields, platform: Platform): string[] {
  const contents = contentsOf(kind, guarded(effectiveSpec(kind, spec, platform)));
  return contents.map(([field, item]) => contentKey(kind.kind, name, field, item));
}

/** The fields that can appear in a content key of the kind. */
export function protectedFields({ contents = {}, losses = [] }: Kind): string[] {
  return [...new Set([...Object.keys(contents), ...losses.map(({ field }) => field)])];
}

function contentsOf(kind: Kind, effective: Fields): (readonly [field: string, item: string])[] {
  return Object.entries(kind.contents ?? {}).flatMap(([field, namesIn]) =>
    ifSound(() => namesIn?.(effective[field])).map((item) => [field, item] as const),
  );
}

function ifSound<T>(compute: () => readonly T[] | undefined): readonly T[] {
  return unlessMalformed(() => ifKnown(compute)) ?? [];
}

export interface KeyedLoss extends Loss {
  /** The key that `allowDestroy` must list to allow this loss. */
  readonly key: string;
}

/** Everything that a change from `before` to `after` destroys. Both specs must include their defaults. */
export function lossesOf(
  kind: Kind,
  name: string,
  before: Fields,
  after: Fields,
  neighbours: Neighbours<Fields> = () => undefined,
): KeyedLoss[] {
  const keyed = (field: string, loss: Loss): KeyedLoss => ({
    ...loss,
    key: contentKey(kind.kind, name, field, loss.item),
  });
  const removals = (spec: Fields): KeyedLoss[] =>
    contentsOf(kind, spec).map(([field, item]) =>
      keyed(field, { item, path: [field], message: `${quote(item)} is deleted with its data` }),
    );
  const kept = new Set(removals(after).map(({ key }) => key));
  const losses = [
    ...(kind.losses ?? []).flatMap(({ field, find }) =>
      ifSound(() => find(before, after, neighbours)).map((loss) => keyed(field, loss)),
    ),
    ...removals(before).filter(({ key }) => !kept.has(key)),
  ];
  return [...new Map(losses.map((loss) => [loss.key, loss])).values()];
}

/** The tokens that decide whether an edit to this spec is refused, such as a size or a topic's name, each with its path. */
export function findJudgedTokens(kind: Kind, spec: Fields, platform: Platform): [Deferred, Path][] {
  const read = new Set<unknown>();
  const watched = guarded(effectiveSpec(kind, spec, platform), (token) => void read.add(token));
  lossesOf(kind, "", watched, watched);
  unlessMalformed(() => kind.risks?.(watched, watched, platform));
  forEachField(fieldOf(kind.schema), spec, ({ facts }, value) => {
    if (facts.onEdit && !facts.secret) forEachLeaf(value, (leaf) => read.add(leaf));
  });
  const found: [Deferred, Path][] = [];
  forEachLeaf(spec, (leaf, path) => leaf instanceof Deferred && read.has(leaf) && found.push([leaf, path]));
  return found;
}
