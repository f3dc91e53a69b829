import { entriesFor, entriesInside } from "../contract/entries";
import { revisionIn } from "../contract/annotations";
import type { Memory } from "../contract/memory";
import { isFromEarlierRelease, isSameOwner, ownerMarks, ownerOf } from "../contract/owner";
import type { LiveObject } from "../kubernetes/live-object";
import { wasAppliedWith } from "../terraform/fingerprint";
import type { Held } from "../terraform/recorded";
import { type Candidate, type Facts, findCandidates } from "./facts";

/**
 * Whether the stack owns a live object. It does if the object names the stack, which covers what a killed deploy did
 * not record. It also does if the state has the same uid and no other stack has marked the object since: then this
 * stack was renamed, moved or upgraded.
 */
export function isOwn(live: LiveObject, held: Held | undefined, { code, state }: Facts): boolean {
  const owner = ownerOf(live);
  const { uid = "" } = live.metadata;
  // The gate notes an object as forgotten just before it leaves the state.
  if (owner && isSameOwner(owner, code.stack.ownership.owner)) return !!held || !state.memory.forgotten.includes(uid);
  if (held?.uid !== uid) return false;
  if (!owner || (state.signature && isSameOwner(owner, state.signature.owner))) return true;
  // A deploy that renamed the stack has signed the state, but failed before it reached this object.
  return wasAppliedWith(held.fingerprint, ownerMarks(owner));
}

/** A declared object that exists, and is not the stack's yet. */
export interface Claim extends Candidate {
  readonly live: LiveObject;
  /** `adopt` and `handover` let the deploy take it. `spent` and `none` do not. */
  readonly title: "adopt" | "handover" | "spent" | "none";
}

export function findClaims(facts: Facts): Claim[] {
  return findCandidates(facts).flatMap(({ object, held, live }) =>
    !live || isOwn(live, held, facts) || isAwaitingMarks({ object, live })
      ? []
      : [{ object, held, live, title: titleTo({ object, held, live }, facts) }],
  );
}

function titleTo(claim: Omit<Claim, "title">, facts: Facts): Claim["title"] {
  const { key } = claim.object;
  const { adopt, neighbours } = facts.code.stack.ownership;
  const owner = ownerOf(claim.live);
  const isHandedOver = neighbours.some(
    (other) =>
      other.forget.includes(key) && (owner ? isSameOwner(owner, other.owner) : isFromEarlierRelease(claim.live)),
  );
  if (isHandedOver) return "handover";
  const entries = entriesFor(key, adopt);
  if (entries.length === 0) return "none";
  return entries.every((entry) => isSpent(entry, claim, facts)) ? "spent" : "adopt";
}

/** An entry allows one takeover, and retries of that takeover after a failed deploy. */
export function isSpent(entry: string, { held, live }: Omit<Claim, "title">, { state: { memory } }: Facts): boolean {
  if (!Object.hasOwn(memory.used, entry)) return false;
  const { uid = "" } = live.metadata;
  return memory.used[entry] !== uid || held?.uid === uid || memory.forgotten.includes(uid);
}

/** An object that every change replaces gets its owner annotations after it is created, and a deploy can fail in between. */
function isAwaitingMarks({ object: { isReplacedOnChange, revision }, live }: Omit<Claim, "title">): boolean {
  if (!isReplacedOnChange || !isFromEarlierRelease(live)) return false;
  return revision === undefined || revision === revisionIn(live.metadata.annotations);
}

/** The entries that are used up once this deploy has begun. One for an undeclared object stays spent if it was before. */
export function spendEntries(facts: Facts): Memory["used"] {
  const { allowDestroy, ownership, rollback } = facts.code.stack;
  // A rollback has no entries, and those in the code stay as spent as they were.
  if (rollback) return facts.state.memory.used;
  const listed = [...ownership.adopt, ...allowDestroy];
  if (listed.length === 0) return {};
  const taken = new Map(findClaims(facts).map(({ object, live }) => [object.key, live.metadata.uid]));
  const carried = listed.filter((entry) => Object.hasOwn(facts.state.memory.used, entry)).map((entry) => [entry, ""]);
  const current = facts.code.objects.flatMap(({ key }) =>
    [...entriesFor(key, ownership.adopt), ...entriesInside(key, allowDestroy)].map((one) => [
      one,
      taken.get(key) ?? "",
    ]),
  );
  return Object.fromEntries([...carried, ...current]) as Memory["used"];
}
