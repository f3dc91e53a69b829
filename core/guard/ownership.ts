import { childOf } from "../basics/values";
import { listOf, quote } from "../basics/wording";
import { revisionIn } from "../contract/annotations";
import { entriesFor, entriesInside, nextEntry } from "../contract/entries";
import { adoptLine, allowDestroyLine } from "../contract/keys";
import {
  describeOwner,
  isFromEarlierRelease,
  isMadeByHand,
  isMarkedAdopted,
  isSameOwner,
  ownerMarks,
  ownerOf,
} from "../contract/owner";
import type { UsedEntries } from "../contract/owner-hooks";
import type { ObjectDescription, StackDescription } from "../contract/stack-description";
import type { LiveObject } from "../kubernetes/live-object";
import { wasAppliedWith } from "../terraform/fingerprint";
import type { HeldObject, Recorded } from "../terraform/recorded";
import type { ObjectRisk } from "../review/report";

/** All that decides who owns a stack's objects. */
export interface OwnerEvidence {
  readonly stack: StackDescription;
  readonly recorded: Recorded;
  /** By key: the objects that the code declares or the state holds. */
  readonly live: ReadonlyMap<string, LiveObject>;
  /** The addresses that the configuration takes out of the state without a delete. */
  readonly removed: ReadonlySet<string>;
  /** By key, the fields that the code would change in each object that `isMadeByHand`. */
  readonly changedFields: ReadonlyMap<string, readonly string[]>;
}

/** An object in the state that is no longer the stack's own. */
export interface Forgotten {
  readonly key: string;
  readonly reason: string;
  /** The object's address, and the addresses of its companions. */
  readonly addresses: readonly string[];
}

export interface OwnerVerdict {
  /** Why the plan is refused, if it is. */
  readonly refusals: readonly ObjectRisk[];
  /** What must leave the state before Terraform plans, since Terraform would delete it. */
  readonly forgotten: readonly Forgotten[];
  /** The declared objects that were adopted without `adopt`, now or earlier. */
  readonly adopted: readonly string[];
  readonly used: UsedEntries;
}

/** Takes the place of an object's key in a refusal that concerns the whole state. */
export const WHOLE_STATE = "state";

/** Decides what a plan may write and delete, whatever `protect` says. */
export function judgeOwners(evidence: OwnerEvidence): OwnerVerdict {
  const { stack, recorded, live, removed } = evidence;
  const foreignState = stateRefusal(evidence);
  if (foreignState) return { refusals: [foreignState], forgotten: [], adopted: [], used: {} };

  const held = new Map(recorded.objects.map((object) => [object.key, object]));
  const claims = stack.objects.map((object) => {
    const inState = held.get(object.key);
    const claimed = claim(object, inState, evidence);
    // Until a deploy has taken the object over, `destroy` would delete it in place of the one that the state holds.
    const isTakenAnew = inState && claimed.refusal === undefined && !isAwaitingMarks(object, live.get(object.key));
    return { key: object.key, ...claimed, forgotten: isTakenAnew ? forgetting(inState, evidence) : undefined };
  });
  const declared = new Set(stack.objects.map(({ key }) => key));
  const departures = recorded.objects
    .filter(({ key, address }) => !declared.has(key) && !removed.has(address))
    .map((object) => departure(object, evidence));
  return {
    refusals: [
      ...claims.flatMap(({ key, refusal }) => (refusal === undefined ? [] : [overwriting(key, refusal)])),
      ...departures.flatMap(({ refusal }) => refusal ?? []),
    ],
    forgotten: [...claims, ...departures].flatMap(({ forgotten }) => forgotten ?? []),
    adopted: claims.filter(({ isAdopted }) => isAdopted).map(({ key }) => key),
    used: usedEntries(claims, evidence),
  };
}

function overwriting(object: string, message: string): ObjectRisk {
  return { risk: "overwrites", object, message, refused: true };
}

function stateRefusal({ stack, recorded: { signature } }: OwnerEvidence): ObjectRisk | undefined {
  if (!signature) return undefined;
  const { owner, projectId, previousProject } = stack.ownership;
  const { project: writer } = signature.owner;
  const hasSameName = writer === owner.project;
  // The cdktf CLI adds an id to a cdktf.json that has none, so a missing id is not a difference.
  const hasOtherId = projectId !== undefined && signature.projectId !== undefined && projectId !== signature.projectId;
  const previous = hasSameName ? signature.projectId : writer;
  if ((hasSameName && !hasOtherId) || previousProject === previous) return undefined;
  const author = hasSameName
    ? `another project named ${writer}, whose cdktf.json has the projectId ${quote(previous)}`
    : `project ${writer}, and this is project ${owner.project}`;
  const message = [
    `${owner.state} was written by ${author}`,
    "Give this stack a state.key of its own",
    `If you have renamed that project, give the stack previousProject: ${JSON.stringify(previous)}`,
  ].join(". ");
  return overwriting(WHOLE_STATE, message);
}

/**
 * Whether the stack owns a live object. It does if the object names the stack, which covers what a killed deploy did
 * not record. It also does if the state has the same uid and no other stack has marked the object since: then this
 * stack was renamed, moved or upgraded.
 */
function isOwn(live: LiveObject, held: HeldObject | undefined, { stack, recorded }: OwnerEvidence): boolean {
  const owner = ownerOf(live);
  if (owner && isSameOwner(owner, stack.ownership.owner)) return true;
  if (!held || held.uid !== live.metadata.uid) return false;
  if (!owner || (recorded.signature && isSameOwner(owner, recorded.signature.owner))) return true;
  // A deploy that renamed the stack has signed the state, but failed before it reached this object.
  return wasAppliedWith(held.fingerprint, ownerMarks(owner));
}

interface Claim {
  readonly refusal?: string;
  readonly isAdopted?: boolean;
  /** The uid of the object, if the deploy takes it over because `adopt` names it. */
  readonly taken?: string;
}

/** Whether the stack may write an object that the code declares. */
function claim(object: ObjectDescription, held: HeldObject | undefined, evidence: OwnerEvidence): Claim {
  const { key } = object;
  const { stack, changedFields } = evidence;
  const { adopt } = stack.ownership;
  const live = evidence.live.get(key);
  const entries = entriesFor(key, adopt);
  if (!live || isOwn(live, held, evidence) || isHandedOver(object, live, stack) || isAwaitingMarks(object, live)) {
    return { isAdopted: entries.length === 0 && wasAdopted(key, evidence) };
  }

  // An entry allows one takeover, and retries of that takeover after a failed deploy.
  const { uid = "" } = live.metadata;
  const isSpent = (entry: string): boolean => {
    const usedOn = childOf(evidence.recorded.used, entry);
    return usedOn !== undefined && (usedOn !== uid || held?.uid === uid || wasForgotten(object, evidence));
  };
  if (!entries.every(isSpent)) {
    const leftOver = entriesInside(key, stack.allowDestroy).filter(isSpent).map(quote);
    if (leftOver.length === 0) return { taken: uid };
    return {
      refusal: `cannot be adopted while allowDestroy has ${listOf(leftOver, "and")}, left over from an earlier deploy. Remove the old entries first`,
    };
  }

  const changed = changedFields.get(key) ?? [];
  if (isMadeByHand(live) && changed.length === 0 && entries.length === 0) return { isAdopted: true };
  const line = adoptLine([...adopt.filter((entry) => !entries.includes(entry)), nextEntry(key, entries)]);
  const sentences = [
    whose(live, changed),
    held && ownerOf(live)
      ? "To let it go, remove it from the code: it is then forgotten, not deleted"
      : "To make one of your own, give it another name",
    ...(entries.length > 0 ? ["Its entry in adopt is spent"] : []),
    `To take it over, give the stack ${line}`,
  ];
  return { refusal: sentences.join(". ") };
}

/**
 * Whether the stack once took the object over and then forgot it. A failed takeover leaves the object's companions in
 * the state, and forgetting removes them. A workload without data has no companions, so it gives `false`.
 */
function wasForgotten({ key, holdsData }: ObjectDescription, { stack, recorded }: OwnerEvidence): boolean {
  return !recorded.companions.has(key) && (holdsData || stack.cluster === undefined);
}

function whose(live: LiveObject, changed: readonly string[]): string {
  const owner = ownerOf(live);
  if (owner) return `belongs to ${describeOwner(owner)}`;
  if (isFromEarlierRelease(live))
    return "belongs to another stack, which an earlier release of cdktf-devspace deployed";
  return `exists already and has no owner${changed.length > 0 ? `, and the code would change its ${someOf(changed)}` : ""}`;
}

/**
 * The used entries to record for the next plan. An entry for an undeclared object stays spent if it was used before.
 */
function usedEntries(claims: readonly (Claim & { key: string })[], { stack, recorded }: OwnerEvidence): UsedEntries {
  const { allowDestroy, ownership } = stack;
  const listed = [...ownership.adopt, ...allowDestroy];
  const carried = listed.filter((entry) => Object.hasOwn(recorded.used, entry)).map((entry) => [entry, ""] as const);
  const current = claims.flatMap(({ key, taken = "" }) =>
    [...entriesFor(key, ownership.adopt), ...entriesInside(key, allowDestroy)].map((entry) => [entry, taken] as const),
  );
  return Object.fromEntries([...carried, ...current]);
}

/**
 * Whether an object may still be waiting for its owner annotations. An object that every change replaces gets them only
 * after it is created, and a deploy can be killed in between.
 */
function isAwaitingMarks({ isReplacedOnChange, revision }: ObjectDescription, live: LiveObject | undefined): boolean {
  if (!isReplacedOnChange || !live || !isFromEarlierRelease(live)) return false;
  return revision === undefined || revision === revisionIn(live.metadata.annotations);
}

/** Whether another stack of the app owns the object, no longer declares it, and allows it to leave. */
function isHandedOver({ key, holdsData }: ObjectDescription, live: LiveObject, stack: StackDescription): boolean {
  const owner = ownerOf(live);
  return stack.ownership.neighbours.some((neighbour) => {
    const isListed = neighbour.allowDestroy.includes(key);
    if (!owner) return isListed && isFromEarlierRelease(live);
    return isSameOwner(owner, neighbour.owner) && (isListed || !neighbour.needsKey || !holdsData);
  });
}

function wasAdopted(key: string, { recorded, live }: OwnerEvidence): boolean {
  const object = live.get(key);
  return recorded.adopted.includes(key) || (object !== undefined && isMarkedAdopted(object));
}

interface Departure {
  readonly refusal?: ObjectRisk;
  readonly forgotten?: Forgotten;
}

/** Whether the stack may delete an object that has left the code. */
function departure(held: HeldObject, evidence: OwnerEvidence): Departure {
  const { key } = held;
  const { stack } = evidence;
  const { owner: ours, adopt } = stack.ownership;
  const live = evidence.live.get(key);
  const owner = live && ownerOf(live);
  const isReleased = stack.allowDestroy.includes(key);
  const forgotten = forgetting(held, evidence);
  if (forgotten) return { forgotten };
  if (isReleased || entriesFor(key, adopt).length > 0) return {};

  const refuse = (reason: string): Departure => {
    const message = `${reason}. Declare it again, or delete it with ${allowDestroyLine([...stack.allowDestroy, key])}`;
    return { refusal: { risk: "destroys", object: key, message, refused: true, key } };
  };
  if (wasAdopted(key, evidence)) return refuse("would be deleted, but this stack only adopted it");
  // Two stacks with the same state.key look like one stack that was renamed.
  if (owner && owner.stack !== ours.stack)
    return refuse(`would be deleted, but was deployed by stack ${owner.stack}, which has the same state`);
  return {};
}

/** What to take out of the state, if the live object of that name is not the stack's own. */
function forgetting(held: HeldObject, evidence: OwnerEvidence): Forgotten | undefined {
  const { key, address } = held;
  const live = evidence.live.get(key);
  if (!live || isOwn(live, held, evidence)) return undefined;
  const owner = ownerOf(live);
  const isReleased = evidence.stack.allowDestroy.includes(key);
  const reason = owner ? `now belongs to ${describeOwner(owner)}` : successorReason(key, isReleased);
  return { key, reason, addresses: [address, ...(evidence.recorded.companions.get(key) ?? [])] };
}

function successorReason(key: string, isReleased: boolean): string {
  const reason = "was deleted, and someone has created a new object with that name";
  if (!isReleased) return reason;
  return `${reason}. Its key in allowDestroy is spent. To delete the new one, deploy it with ${adoptLine([key])}, and then remove it from the code`;
}

const MOST_FIELDS = 3;

function someOf(fields: readonly string[]): string {
  const more = fields.length > MOST_FIELDS ? [`${fields.length - MOST_FIELDS} more`] : [];
  return listOf([...fields.slice(0, MOST_FIELDS), ...more], "and");
}
