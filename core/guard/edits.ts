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
import { appliedSpec } from "../kubernetes/apply";
import type { LiveObject } from "../kubernetes/live-object";
import type { Declared } from "../terraform/code";
import { mayBeSent } from "../terraform/writes";
import { type Facts, findCandidates } from "./facts";

/** A live object of the tenant whose spec a deploy would change. */
export interface Edit {
  readonly object: Declared;
  readonly live: LiveObject;
  /** The spec after the deploy. */
  readonly result: Fields;
}

/**
 * What each manifest would do if it were sent, so that no rule depends on a guess of whether it is. The exception is an
 * object with `ignoreFields`, which is meant to differ from the code.
 */
export function findEdits(facts: Facts): Edit[] {
  if (facts.code.stack.cluster !== undefined) return [];
  return findCandidates(facts).flatMap(({ object, held, live }) => {
    if (!live || (object.ignoreFields?.length && !mayBeSent(object, held, live))) return [];
    const result = appliedSpec(live, withLiveValues(object.manifest.spec ?? {}, live.spec ?? {}) as Fields);
    return canonicalJson(result) === canonicalJson(live.spec ?? {}) ? [] : [{ object, live, result }];
  });
}

/** `sent` with each value that the plan does not know as it is live. The gate then judges the real value. */
function withLiveValues(sent: unknown, live: unknown): unknown {
  if (sent instanceof Deferred) return live;
  if (isList(sent)) {
    const items = sent.map((item, index) => withLiveValues(item, findCounterpart(item, index, live)));
    return items.filter((item) => item !== undefined);
  }
  if (!isFields(sent)) return sent;
  return withoutUnset(mapValues(sent, (child, key) => withLiveValues(child, childOf(live, key))));
}

function findCounterpart(item: unknown, index: number, list: unknown): unknown {
  const name = childOf(item, "name");
  if (typeof name !== "string" || !isList(list)) return childOf(list, index);
  return list.find((other) => childOf(other, "name") === name);
}
