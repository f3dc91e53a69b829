import { listOf, quote } from "../../basics/wording";
import { entriesFor, entriesInside, nextEntry } from "../../contract/entries";
import { propLine } from "../../contract/keys";
import { describeOwner, isFromEarlierRelease, isSameOwner, ownerOf } from "../../contract/owner";
import { placeOf } from "../../contract/stack-description";
import type { LiveObject } from "../../kubernetes/live-object";
import { holdsData } from "../data";
import type { Facts } from "../facts";
import { blocked, type Finding, WHOLE_STATE } from "../finding";
import { type Claim, findClaims, isSpent } from "../ownership";

// Whose the state and the objects are. These rules hold whatever `protect` and `allowDestroy` say.

export function otherProject({ code, state: { signature } }: Facts): Finding[] {
  if (!signature) return [];
  const { owner, projectId, previousProject } = code.stack.ownership;
  const { project: writer } = signature.owner;
  const hasSameName = writer === owner.project;
  // The cdktf CLI adds an id to a cdktf.json that has none, so a missing id is not a difference.
  const hasOtherId = projectId !== undefined && signature.projectId !== undefined && projectId !== signature.projectId;
  const previous = hasSameName ? signature.projectId : writer;
  if ((hasSameName && !hasOtherId) || previousProject === previous) return [];
  const author = hasSameName
    ? `another project named ${writer}, whose cdktf.json has the projectId ${quote(previous)}`
    : `project ${writer}, and this is project ${owner.project}`;
  const remedies = [
    "Give this stack a state.key of its own",
    `If you have renamed that project, give the stack previousProject: ${JSON.stringify(previous)}`,
  ];
  return [overwriting(WHOLE_STATE, `${owner.state} was written by ${author}`, remedies)];
}

/** In another tenant or cluster, the same key names a different object. */
export function otherPlace(facts: Facts): Finding[] {
  const { stack } = facts.code;
  const remedies = ["Name the earlier one again, and use a new stack for the new tenant or cluster"];
  return facts.state.objects.flatMap((held) => {
    const [was, is] = [stack.cluster === undefined ? held.namespace : facts.state.place, placeOf(stack)];
    if (was === undefined || was === is) return [];
    // Terraform would delete a tenant's object where it is. A workload it would only lose track of.
    const isGuarded = stack.protect && !stack.allowDestroy.includes(held.key) && holdsData(held, facts);
    if (stack.cluster !== undefined && !isGuarded) return [];
    return [blocked(held.key, `was deployed to ${was}, and the stack now names ${is}`, ...remedies)];
  });
}

export function otherOwners(facts: Facts): Finding[] {
  const { adopt, forget } = facts.code.stack.ownership;
  const refused = findClaims(facts).filter(({ title }) => title === "none" || title === "spent");
  const spent = refused.flatMap(({ object }) => entriesFor(object.key, adopt));
  const wanted = refused.map(({ object: { key } }) => nextEntry(key, entriesFor(key, adopt)));
  const adoptLine = propLine("adopt", [...adopt.filter((entry) => !spent.includes(entry)), ...wanted]);
  return refused.map((claim) => {
    const { object, held, live, title } = claim;
    return overwriting(object.key, describeHolder(live) + (title === "spent" ? "; its entry in adopt is spent" : ""), [
      ...keepStateRemedy(claim, facts),
      held && ownerOf(live)
        ? `To let it go, remove it from the code, and give the stack ${propLine("forget", [...forget, object.key])}`
        : "To make one of your own, give it another name",
      `To take it over, give the stack ${adoptLine}`,
    ]);
  });
}

function describeHolder(live: LiveObject): string {
  const owner = ownerOf(live);
  if (owner) return `belongs to ${describeOwner(owner)}`;
  if (isFromEarlierRelease(live))
    return "belongs to another stack, which an earlier release of cdktf-devspace deployed";
  return "exists already and has no owner";
}

/** A stack with a new name or key starts with an empty state, and finds its objects under an owner that the app lacks. */
function keepStateRemedy({ object, live }: Claim, { code, state }: Facts): string[] {
  const { owner: ours, neighbours } = code.stack.ownership;
  const owner = ownerOf(live);
  if (owner?.project !== ours.project || isSameOwner(owner, ours)) return [];
  if (neighbours.some((other) => isSameOwner(other.owner, owner))) {
    return [`To move it here, give the stack ${owner.stack} ${propLine("forget", [object.key])}`];
  }
  const key = JSON.stringify(owner.state.slice(owner.state.indexOf("/") + 1));
  return state.objects.length > 0
    ? []
    : [`If this is the stack ${owner.stack} renamed, keep its state: set state.key to ${key}`];
}

/** An entry from an earlier object of the same name must not allow a loss in the one that is adopted. */
export function staleKeys(facts: Facts): Finding[] {
  return findClaims(facts).flatMap((claim) => {
    const { key } = claim.object;
    const stale = entriesInside(key, facts.code.stack.allowDestroy).filter((entry) => isSpent(entry, claim, facts));
    if (claim.title !== "adopt" || stale.length === 0) return [];
    const message = `cannot be adopted while allowDestroy has ${listOf(stale.map(quote), "and")}, left over from an earlier deploy`;
    return [blocked(key, message, "Remove the old entries first")];
  });
}

/** Terraform knows nothing of what a killed deploy made, so nothing deletes that when it leaves the code. */
export function unrecordedObjects({ code, state, live }: Facts): Finding[] {
  const { forget, neighbours } = code.stack.ownership;
  const known = new Set([
    ...[...code.objects, ...state.objects].map(({ key }) => key),
    ...[...forget, ...neighbours.flatMap(({ keys }) => keys)],
  ]);
  const unrecorded = [...live.marked]
    .filter(([key, { metadata }]) => !known.has(key) && !metadata.deletionTimestamp)
    .filter(([, { metadata }]) => !state.memory.forgotten.includes(metadata.uid ?? ""))
    .map(([key]) => key);
  const remedies = [
    "To manage it, declare it and deploy. After that you can remove it like any other object",
    `To leave it running, give the stack ${propLine("forget", [...forget, ...unrecorded])}`,
  ];
  const message =
    "runs under this stack's name but is not in its state, as after a killed deploy, so nothing deletes it";
  return unrecorded.map((object) => ({ risk: "ignored", object, message, refused: false, remedies }));
}

function overwriting(object: string, message: string, remedies: readonly string[]): Finding {
  return { risk: "overwrites", object, message, refused: true, remedies };
}
