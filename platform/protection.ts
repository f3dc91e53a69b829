import { distance } from "fastest-levenshtein";
import { findKind, KINDS } from "./catalogue";
import { LAST_APPLIED } from "./exported";
import type { Kind } from "./kind";
import { type LiveObject, objectKey } from "./live-object";
import type { Platform } from "./releases";
import { effectiveSpec, guarded, ifKnown, unlessMalformed } from "./spec";
import { childOf, type Deferred, type Fields, isFields } from "./values";
import { didYouMean, nearest, quote } from "./wording";

/** A kind that the model does not know may hold data too. */
export function holdsData(kindName: string): boolean {
  const kind = findKind(kindName);
  return kind === undefined || kind.data !== undefined;
}

/** The part of a spec that declares protected contents. */
export function contentFields(kind: Kind, spec: Fields): Fields {
  return Object.fromEntries(Object.entries(spec).filter(([field]) => childOf(kind.contents, field)));
}

/** The keys of the data inside an object, such as `Postgres/app-db/databases/logs`. Tokens hide theirs. */
export function contentKeys(kind: Kind, name: string, spec: Fields, platform: Platform): string[] {
  return keysIn(kind, name, guarded(effectiveSpec(kind, spec, platform)));
}

/** The tokens that the keys depend on: that of a topic's name, but none in its settings. */
export function tokensInContentKeys(kind: Kind, spec: Fields, platform: Platform): Deferred[] {
  const read: Deferred[] = [];
  keysIn(
    kind,
    "",
    guarded(effectiveSpec(kind, spec, platform), (token) => void read.push(token)),
  );
  return read;
}

function keysIn(kind: Kind, name: string, effective: Fields): string[] {
  return Object.entries(kind.contents ?? {}).flatMap(([field, namesIn]) => {
    const names = unlessMalformed(() => ifKnown(() => namesIn?.(effective[field]))) ?? [];
    return names.map((content) => `${objectKey(kind.kind, name)}/${field}/${content}`);
  });
}

/** The keys of the data that applying `spec` to the live object would destroy. */
export function lostContents(kind: Kind, live: LiveObject, spec: Fields, platform: Platform): string[] {
  const keysOf = (candidate: Fields): string[] => contentKeys(kind, live.metadata.name, candidate, platform);
  const kept = new Set(keysOf(appliedSpec(live, spec)));
  return keysOf(live.spec ?? {}).filter((key) => !kept.has(key));
}

/** The spec that client-side apply leaves: lists are replaced, and a key goes only if the last apply had sent it. */
export function appliedSpec(live: LiveObject, spec: Fields): Fields {
  return merge(live.spec, lastAppliedSpec(live), spec) as Fields;
}

function merge(live: unknown, lastApplied: unknown, desired: unknown): unknown {
  if (!isFields(live) || !isFields(desired)) return desired;
  const kept = Object.entries(live).filter(
    ([key]) => !Object.hasOwn(desired, key) && childOf(lastApplied, key) === undefined,
  );
  const sent = Object.entries(desired)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => [key, merge(childOf(live, key), childOf(lastApplied, key), value)] as const);
  return Object.fromEntries([...kept, ...sent]);
}

function lastAppliedSpec(live: LiveObject): unknown {
  try {
    return childOf(JSON.parse(live.metadata.annotations?.[LAST_APPLIED] ?? "{}"), "spec");
  } catch {
    return undefined;
  }
}

/** The line to paste into a stack's props. */
export function allowDestroyLine(keys: readonly string[]): string {
  return `allowDestroy: [${keys.map((key) => JSON.stringify(key)).join(", ")}]`;
}

/** What is wrong with the form of a tenant stack's `allowDestroy` key, if anything. */
export function tenantKeyProblem(key: string): string | undefined {
  const [, kindName = "", name, field, content] =
    /^([A-Z][A-Za-z0-9]*)\/([a-z][-a-z0-9]*)(?:\/([^/]+)\/(.+))?$/s.exec(key) ?? [];
  if (name === undefined) {
    return `${quote(key)} is not a key; write Kind/name or Kind/name/field/item, as in "Postgres/app-db/databases/logs"`;
  }
  const kind = findKind(kindName);
  // Any other unknown kind may be that of a TenantObject which has left the code.
  const meant = kind
    ? undefined
    : nearest(
        kindName,
        KINDS.map((known) => known.kind),
      );
  if (meant !== undefined && distance(meant.toLowerCase(), kindName.toLowerCase()) <= 2) {
    return `${quote(key)} names no known kind; did you mean ${quote(meant)}?`;
  }
  if (field === undefined || content === undefined || childOf(kind?.contents, field)) return undefined;
  const fields = Object.keys(kind?.contents ?? {});
  const remedy =
    fields.length > 0 ? didYouMean(field, fields) : `write ${quote(objectKey(kindName, name))} for the whole object`;
  return `${quote(key)} names ${quote(field)}, under which a ${kindName} has nothing protected; ${remedy}`;
}
