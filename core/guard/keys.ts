import { quote } from "../basics/wording";
import { entriesFor, nextEntry } from "../contract/entries";
import { spentKeysOf } from "../contract/owner";
import type { LiveObject } from "../kubernetes/live-object";

/** Whether `allowDestroy` allows a loss. */
export interface Allowance {
  readonly isAllowed: boolean;
  /** The entry that allows the loss, or would: `Kafka/bus/topics/b`, and once that is spent `Kafka/bus/topics/b#2`. */
  readonly key: string;
  /** An explanation for the refusal, if `allowDestroy` has only spent entries for the key. */
  readonly note?: string;
}

/**
 * Looks up a loss in `allowDestroy`. An entry is spent by the first update of `holder`, the live object with the data,
 * so it cannot also delete later data of the same name. `isPresumedSpent` is for a holder that kept no record.
 */
export function lookUpKey(
  allowDestroy: readonly string[],
  key: string,
  holder: LiveObject | undefined,
  isPresumedSpent = false,
): Allowance {
  const presumed = isPresumedSpent && allowDestroy.includes(key) ? [key] : [];
  const spent = [...(holder ? spentKeysOf(holder) : []), ...presumed];
  const entries = entriesFor(key, allowDestroy);
  const unspent = entries.find((entry) => !spent.includes(entry));
  if (unspent !== undefined) return { isAllowed: true, key: unspent };

  const [listed, next] = [entries.at(-1), nextEntry(key, spent)];
  if (listed === undefined) return { isAllowed: false, key: next };
  const note = `the key ${quote(listed)} ${presumed.length > 0 ? "may be" : "is"} spent on an earlier deletion, so this deletion needs ${quote(next)}`;
  return { isAllowed: false, key: next, note };
}
