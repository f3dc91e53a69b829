import {
  canonicalJson,
  childOf,
  Deferred,
  type Fields,
  isFields,
  isList,
  mapValues,
  withoutUnset,
} from "../basics/values";
import { revisionAnnotation } from "../contract/annotations";
import { type Proposal, WITHHELD } from "../contract/proposal";
import type { ObjectDescription } from "../contract/stack-description";
import { appliedSpec } from "../kubernetes/apply";
import type { LiveObject } from "../kubernetes/live-object";

// Every plan loads this, so it imports nothing of the kinds, which are slow to load.

/** The input of `judge`. The plan-time check and the review collect the same evidence. */
export interface Evidence {
  readonly objects: readonly ObjectDescription[];
  /** By key. */
  readonly proposals: Readonly<Record<string, Proposal>>;
  /** By key: every object in the tenant of the kinds that the stack declares. */
  readonly live: ReadonlyMap<string, LiveObject>;
}

/** A live object whose spec a deploy would change. */
export interface Edit {
  readonly object: ObjectDescription;
  readonly live: LiveObject;
  /** The spec after the deploy. */
  readonly result: Fields;
}

export function editsIn({ objects, proposals, live: liveObjects }: Evidence): Edit[] {
  return objects.flatMap((object) => {
    const [live, proposal] = [liveObjects.get(object.key), childOf(proposals, object.key) as Proposal | undefined];
    if (!live || !proposal || isDeployed(object, proposal, live)) return [];
    const result = appliedSpec(live, withLiveValues(proposal.spec, live.spec) as Fields);
    return canonicalJson(result) === canonicalJson(live.spec ?? {}) ? [] : [{ object, live, result }];
  });
}

/**
 * Whether the provider will send nothing: the manifest is the last one sent, and the live object has all its values.
 */
function isDeployed({ revision }: ObjectDescription, proposal: Proposal, live: LiveObject): boolean {
  if (revision === undefined || live.metadata.annotations?.[revisionAnnotation(revision)] === undefined) return false;
  return isWithin(withLiveValues(proposal, live), live);
}

function isWithin(sent: unknown, live: unknown): boolean {
  if (isList(sent) && !(isList(live) && live.length === sent.length)) return false;
  if (!isList(sent) && !isFields(sent)) return sent === live;
  return Object.entries(sent).every(([key, child]) => isWithin(child, childOf(live, key)));
}

/** `sent` with each unknown value replaced by the live value, or removed if there is no live value. */
function withLiveValues(sent: unknown, live: unknown): unknown {
  if (sent === WITHHELD || sent instanceof Deferred) return live;
  if (isList(sent)) {
    const items = sent.map((item, index) => withLiveValues(item, counterpartOf(item, index, live)));
    return items.filter((item) => item !== undefined);
  }
  if (!isFields(sent)) return sent;
  return withoutUnset(mapValues(sent, (child, key) => withLiveValues(child, childOf(live, key))));
}

function counterpartOf(item: unknown, index: number, list: unknown): unknown {
  const name = childOf(item, "name");
  if (typeof name !== "string" || name === WITHHELD || !isList(list)) return childOf(list, index);
  return list.find((other) => childOf(other, "name") === name);
}
