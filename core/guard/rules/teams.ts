import { listFew, listOf } from "../../basics/wording";
import { describeOwner, isAppliedByStack, isMadeByHand, namesOwner, type Owner, ownerOf } from "../../contract/owner";
import type { LiveObject } from "../../kubernetes/live-object";
import { collectText, listNames, mentionsAny, namesObject } from "../../platform/outputs/mentions";
import { type Casualty, CLUSTER_KIND, findCasualties, servesPods } from "../casualties";
import { type Facts, findRemovals, type Interior } from "../facts";
import type { Finding } from "../finding";
import { isOwn } from "../ownership";

// What a deploy does to other stacks, which have objects inside what it deletes, or use what it destroys.

type Entry = readonly [key: string, object: LiveObject];

/** A key gives up this stack's data, and not another's. So this holds whatever `protect` and `allowDestroy` say. */
export function othersInside(facts: Facts): Finding[] {
  return findRemovals(facts).flatMap(({ held: { key: container }, live }) =>
    groupByOwner(findForeign(readContents(container, live, facts), facts)).map(
      ({ owner, keys: [first = "", ...rest] }): Finding => {
        const others = rest.length > 0 ? `, like its ${listFew(rest)}` : "";
        const message = `belongs to ${nameOwner(owner)}, and would be deleted with ${container}${others}`;
        const remedies = [
          `To keep what is in ${container}, keep it in the code or list it in forget`,
          "Or first have that stack destroyed, or its objects removed. If it no longer manages them, delete them with kubectl",
        ];
        return { risk: "destroys", object: first, message, refused: true, remedies, ...(owner && { owner }) };
      },
    ),
  );
}

/** `forget` promises that an object keeps running. */
export function forgottenInside(facts: Facts): Finding[] {
  const { forget } = facts.code.stack.ownership;
  return (forget.length > 0 && facts.live.cluster ? findRemovals(facts) : []).flatMap(({ held, live }) =>
    [...readContents(held.key, live, facts).keys()]
      .filter((key) => forget.includes(key))
      .map((object): Finding => {
        const message = `is listed in forget, but would be deleted with ${held.key}`;
        return { risk: "destroys", object, message, refused: true, remedies: [`To keep it, forget ${held.key} too`] };
      }),
  );
}

/** What a removal takes with it and could not be read. An outage may pass, so it stops a protected stack. */
export function unreadContents(facts: Facts): Finding[] {
  const { code, live } = facts;
  return findRemovals(facts).flatMap(({ held: { key }, live: object }): Finding[] => {
    const silent = live.cluster?.inventory.findBlindSpots(object) ?? [];
    const failure =
      silent.length > 0
        ? { reason: `${listOf(silent, "and")} did not answer`, isOutage: true }
        : live.tenant?.interiors.get(key)?.failure;
    if (!failure) return [];
    const message = `cannot be read (${failure.reason}), so other stacks may have objects in it`;
    if (!failure.isOutage || !code.stack.protect) return [{ risk: "disrupts", object: key, message, refused: false }];
    const remedies = [
      "Try again once it can be read",
      "To delete it unread, list it in forget, and then delete it by hand",
    ];
    return [{ risk: "blocked", object: key, message, refused: true, remedies }];
  });
}

/** An object is its owner's to destroy, so this refuses nothing. */
export function usedElsewhere(facts: Facts): Finding[] {
  const casualties = findCasualties(facts);
  const suspects = casualties.length > 0 ? listSuspects(facts) : [];
  return casualties.flatMap((casualty) => {
    const { key: object, live, isDeleted } = casualty;
    const fate = isDeleted ? "is deleted" : "loses data";
    const users = groupByOwner(findUsers(casualty, suspects, facts)).map(({ owner, keys }) => ({
      message: `${fate}, and ${nameOwner(owner)} uses it in ${listFew(keys)}`,
      ...(owner && { owner }),
    }));
    const unread = (servesPods(live.kind) ? listClusters(facts) : []).flatMap(([cluster, { failure }]) =>
      failure ? [{ message: `${fate}, and may be used in ${cluster}, which cannot be read (${failure.reason})` }] : [],
    );
    return [...users, ...unread].map((found): Finding => ({ risk: "disrupts", object, refused: false, ...found }));
  });
}

/** Another stack's object, which may use one of the tenant's. */
interface Suspect {
  readonly entry: Entry;
  readonly text: string;
  readonly isInCluster: boolean;
}

function listSuspects(facts: Facts): Suspect[] {
  const suspect = (key: string, object: LiveObject, isInCluster: boolean): Suspect => ({
    entry: [key, object],
    text: collectText(object),
    isInCluster,
  });
  return [
    ...findForeign(facts.live.objects, facts).map(([key, object]) => suspect(key, object, false)),
    ...listClusters(facts).flatMap(([cluster, { objects }]) =>
      [...objects].map(([key, object]) => suspect(`${key} of ${cluster}`, object, true)),
    ),
  ];
}

function findUsers({ key, live: target }: Casualty, suspects: readonly Suspect[], { code, live }: Facts): Entry[] {
  const { inTenant, inCluster } = listNames(target, code.stack.tenant, code.stack.platform);
  const generated = live.tenant?.generatedNames.get(key) ?? [];
  const isUser = ({ entry: [other, object], text, isInCluster }: Suspect): boolean =>
    mentionsAny(text, [...(isInCluster ? inCluster : inTenant), ...generated]) ||
    (!isInCluster && other !== key && text.includes(target.metadata.name) && namesObject(object, target));
  return suspects.filter(isUser).map(({ entry }) => entry);
}

function listClusters({ live }: Facts): [string, Interior][] {
  return [...(live.tenant?.interiors ?? [])].filter(([key]) => key.startsWith(`${CLUSTER_KIND}/`));
}

/** What stacks have deployed inside an object. */
function readContents(key: string, object: LiveObject, { live }: Facts): ReadonlyMap<string, LiveObject> {
  if (!live.cluster) return live.tenant?.interiors.get(key)?.objects ?? new Map<string, LiveObject>();
  return new Map([...live.cluster.inventory.findContents(object)].filter(([, one]) => isAppliedByStack(one)));
}

function findForeign(objects: ReadonlyMap<string, LiveObject>, facts: Facts): Entry[] {
  if (objects.size === 0) return [];
  const held = new Map(facts.state.objects.map((one) => [one.key, one]));
  const isOurs = ([key, object]: Entry): boolean =>
    namesOwner(object, facts.code.stack.ownership.owner) || isOwn(object, held.get(key), facts);
  return [...objects].filter(
    (entry) => !isMadeByHand(entry[1]) && !entry[1].metadata.deletionTimestamp && !isOurs(entry),
  );
}

function groupByOwner(entries: readonly Entry[]): { owner?: Owner; keys: string[] }[] {
  const groups = new Map<string, { owner?: Owner; keys: string[] }>();
  for (const [key, object] of entries.toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    const owner = ownerOf(object);
    const group = groups.get(nameOwner(owner)) ?? { owner, keys: [] };
    groups.set(nameOwner(owner), group);
    group.keys.push(key);
  }
  return [...groups.values()];
}

function nameOwner(owner: Owner | undefined): string {
  return owner ? describeOwner(owner) : "a stack that an earlier release of cdktf-devspace deployed";
}
