import { quote } from "../../basics/wording";
import { entriesFor } from "../../contract/entries";
import { propLine } from "../../contract/keys";
import { describeOwner, isMarkedAdopted, ownerOf } from "../../contract/owner";
import type { StackDescription } from "../../contract/stack-description";
import type { LiveObject } from "../../kubernetes/live-object";
import type { Held } from "../../terraform/recorded";
import { describeData, holdsData } from "../data";
import { type Facts, findCandidates, findRemovals, type Removal } from "../facts";
import type { Finding } from "../finding";
import { isOwn } from "../ownership";

// What may be deleted whole: by leaving the code, by a destroy, or by a replacement.

/** The provider deletes by name, so it would delete whatever has that name now. */
export function takenOver(facts: Facts): Finding[] {
  const foreign = findRemovals(facts).filter(({ held, live }) => !isOwn(live, held, facts));
  const remedies = [forgetRemedy(facts, foreign)];
  return foreign.map(({ held, live }) => {
    const owner = ownerOf(live);
    const whose = owner ? `now belongs to ${describeOwner(owner)}` : "is a new object, which someone else has created";
    return deleting(held, `would be deleted, but ${whose}`, remedies);
  });
}

export function cannotForget(facts: Facts): Finding[] {
  const { stack, isDestroy } = facts.code;
  return findRemovals(facts)
    .filter(({ held }) => stack.ownership.forget.includes(held.key))
    .map(({ held }) => {
      const version = quote(held.apiVersion.split("/").at(-1));
      const inDeploy = stack.canForget ? `Give the stack previousVersions: [${version}]` : stateRemedy(held, stack);
      const remedy = isDestroy ? "Deploy first, so that the stack forgets it" : inDeploy;
      return deleting(held, "would be deleted, although forget lists it", [remedy]);
    });
}

export function movedObjects(facts: Facts): Finding[] {
  const { neighbours } = facts.code.stack.ownership;
  const heirs = new Map(neighbours.flatMap(({ keys, owner }) => keys.map((key) => [key, owner.stack])));
  const moved = findRemovals(facts).filter(({ held }) => heirs.has(held.key));
  const remedies = [forgetRemedy(facts, moved)];
  return moved.map(({ held }) =>
    deleting(held, `would be deleted, but the stack ${heirs.get(held.key) ?? ""} now declares it`, remedies),
  );
}

/** Two stacks with the same state.key look like one stack that was renamed. */
export function sharedState(facts: Facts): Finding[] {
  const { stack } = facts.code;
  return findUnnamed(facts).flatMap(({ held, live }) => {
    const author = ownerOf(live)?.stack ?? stack.name;
    const isStillDeclared = stack.objects.some(({ key }) => key === held.key);
    if (author === stack.name || isStillDeclared || isInAdopt(held.key, stack)) return [];
    const message = `would be deleted, but was deployed by stack ${author}, which has the same state`;
    const remedies = [
      "Give this stack a state.key of its own",
      "If you have renamed the stack, deploy that alone first",
    ];
    return [{ ...deleting(held, message, remedies), ...keyUnlessDestroy(held, facts) }];
  });
}

export function adoptedObjects(facts: Facts): Finding[] {
  const { stack, isDestroy } = facts.code;
  const adopted = findUnnamed(facts).filter(({ held, live }) => hasSafeguard(held.key, live, stack));
  const adoptLine = propLine("adopt", [...stack.ownership.adopt, ...adopted.map(({ held }) => held.key)]);
  const remedies = [forgetRemedy(facts, adopted), ...(isDestroy ? [`To destroy it, give the stack ${adoptLine}`] : [])];
  return adopted.map(({ held }) => ({
    ...deleting(held, "would be deleted, but this stack only adopted it", remedies),
    ...keyUnlessDestroy(held, facts),
  }));
}

/** Format 1 adopted without `adopt`, and marked the object. Even `protect: false` does not cover such an object. */
export function hasSafeguard(key: string, live: LiveObject, stack: StackDescription): boolean {
  return isMarkedAdopted(live) && !isInAdopt(key, stack);
}

export function protectedObjects(facts: Facts): Finding[] {
  const { stack, isDestroy } = facts.code;
  const doomed = stack.protect ? findUnnamed(facts).filter(({ held }) => holdsData(held, facts)) : [];
  const newcomers = findCandidates(facts).filter(({ held, live }) => !held && !live);
  const newKinds = new Set(stack.cluster === undefined ? newcomers.map(({ object }) => object.kind) : []);
  const remedies = isDestroy
    ? ["To delete the stack with its data, give it protect: false"]
    : ["To keep it, declare it again", forgetRemedy(facts, doomed)];
  return doomed.map(({ held }) => {
    const renamed = `If you have renamed its construct, keep the object's name with name: ${JSON.stringify(held.name)}`;
    const message = `would be deleted with ${describeData(held, facts) ?? ""}`;
    const finding = deleting(held, message, [...(newKinds.has(held.kind) ? [renamed] : []), ...remedies]);
    return { ...finding, ...keyUnlessDestroy(held, facts) };
  });
}

export function taintedObjects(facts: Facts): Finding[] {
  const { stack } = facts.code;
  return findCandidates(facts).flatMap(({ object, held, live }) => {
    if (!held?.isTainted || !live) return [];
    const isProtected = object.isProtected || (stack.protect && holdsData(held, facts));
    if (!isProtected && isOwn(live, held, facts) && !hasSafeguard(object.key, live, stack)) return [];
    const remedy = `To keep it, run \`cdktf-devspace unlock ${stack.name}\``;
    return [deleting(held, "is tainted, so it would be deleted and made again", [remedy])];
  });
}

/** A state that was taken over from HCL has objects at addresses of its own, where Terraform deletes even a declared one. */
export function oldAddresses(facts: Facts): Finding[] {
  const { stack } = facts.code;
  return facts.state.strays.flatMap((held) => {
    const live = facts.live.objects.get(held.key);
    const isWanted = stack.objects.some(({ key }) => key === held.key) || (live && !isOwn(live, held, facts));
    const isProtected = stack.protect && holdsData(held, facts) && !stack.allowDestroy.includes(held.key);
    if (!isWanted && !isProtected) return [];
    const message = `would be deleted, since the state has it as ${held.address}, which has left the code`;
    return [{ ...deleting(held, message, [stateRemedy(held, stack)]), ...(isWanted ? {} : { key: held.key }) }];
  });
}

/** The removals that `allowDestroy` does not name. */
function findUnnamed(facts: Facts): Removal[] {
  const named = new Set(facts.code.stack.allowDestroy);
  return findRemovals(facts).filter(({ held }) => !named.has(held.key));
}

function isInAdopt(key: string, { ownership }: StackDescription): boolean {
  return entriesFor(key, ownership.adopt).length > 0;
}

/** `allowDestroy` cannot name what the code declares, so a key is no remedy for a destroy. */
function keyUnlessDestroy({ key }: Held, { code }: Facts): Pick<Finding, "key"> {
  return code.isDestroy ? {} : { key };
}

function forgetRemedy({ code: { stack, isDestroy } }: Facts, removals: readonly Removal[]): string {
  const line = propLine("forget", [...new Set([...stack.ownership.forget, ...removals.map(({ held }) => held.key)])]);
  const steps = isDestroy ? `remove it from the code, and first deploy with ${line}` : `give the stack ${line}`;
  return `To leave it running outside this stack, ${steps}`;
}

function stateRemedy({ address }: Held, { name }: StackDescription): string {
  return `To keep it, run this in cdktf.out/stacks/${name}: terraform state rm '${address}'`;
}

function deleting({ key }: Held, message: string, remedies: readonly string[]): Finding {
  return { risk: "destroys", object: key, message, refused: true, remedies };
}
