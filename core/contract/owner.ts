import { childOf, isList } from "../basics/values";
import { managedFieldsOf } from "../kubernetes/field-set";
import type { LiveObject } from "../kubernetes/live-object";
import { ADOPTED_ANNOTATION, FIELD_MANAGER, OWNER_ANNOTATIONS, RELEASED_ANNOTATION, revisionIn } from "./annotations";
import { entriesInside } from "./entries";

/** The stack that an object belongs to. */
export interface Owner {
  readonly project: string;
  readonly stack: string;
  /** `bucket/key`. It tells apart two stacks of one name, such as the previews of two pull requests. */
  readonly state: string;
}

/** Another stack of the app, in the same tenant or cluster, from which an object can move. */
export interface Neighbour {
  readonly owner: Owner;
  /** The keys of its objects. */
  readonly keys: readonly string[];
  readonly forget: readonly string[];
}

/** What a stack's description says about owners. */
export interface Ownership {
  readonly owner: Owner;
  /** From cdktf.json. It tells apart two projects of one name that meet in one state. */
  readonly projectId?: string;
  readonly previousProject?: string;
  readonly adopt: readonly string[];
  readonly forget: readonly string[];
  readonly neighbours: readonly Neighbour[];
}

/** The owner in an object's annotations. `undefined` if the object `isMadeByHand` or `isFromEarlierRelease`. */
export function ownerOf({ metadata: { annotations = {} } }: LiveObject): Owner | undefined {
  const project = annotations[OWNER_ANNOTATIONS.project];
  const stack = annotations[OWNER_ANNOTATIONS.stack];
  const state = annotations[OWNER_ANNOTATIONS.state];
  return project === undefined || stack === undefined || state === undefined ? undefined : { project, stack, state };
}

/** Whether no stack has ever deployed the object: it comes from the dashboard, kubectl, Helm or HCL. */
export function isMadeByHand(live: LiveObject): boolean {
  return ownerOf(live) === undefined && revisionIn(live.metadata.annotations) === undefined;
}

/** Whether a workload stack has written the object. Controllers copy annotations, as from a Deployment to its ReplicaSets. */
export function isAppliedByStack(live: LiveObject): boolean {
  return managedFieldsOf(live).some(({ manager }) => manager === FIELD_MANAGER);
}

/** Whether the object was made by hand, and then adopted without `adopt`. */
export function isMarkedAdopted({ metadata }: LiveObject): boolean {
  return metadata.annotations?.[ADOPTED_ANNOTATION] !== undefined;
}

/** Whether the first release deployed the object: it has a revision, but no owner annotations. */
export function isFromEarlierRelease(live: LiveObject): boolean {
  return ownerOf(live) === undefined && !isMadeByHand(live);
}

export function isSameOwner(a: Owner, b: Owner): boolean {
  return a.project === b.project && a.stack === b.stack && a.state === b.state;
}

/** `stack prod of project shop (state acme-state/tenant-acme/prod.tfstate)` */
export function describeOwner({ project, stack, state }: Owner): string {
  return `stack ${stack} of project ${project} (state ${state})`;
}

/** The annotations that name an owner. */
export function ownerMarks({ project, stack, state }: Owner): Record<string, string> {
  return { [OWNER_ANNOTATIONS.project]: project, [OWNER_ANNOTATIONS.stack]: stack, [OWNER_ANNOTATIONS.state]: state };
}

/**
 * The annotation that lists the `allowDestroy` keys for data inside an object. It is part of the manifest, so the same
 * write that deletes the data also records that its key is used up, even if the deploy fails afterwards.
 */
export function releaseMarks(objectKey: string, allowDestroy: readonly string[]): Record<string, string> {
  const keys = entriesInside(objectKey, allowDestroy).sort();
  return keys.length > 0 ? { [RELEASED_ANNOTATION]: JSON.stringify(keys) } : {};
}

/** The `allowDestroy` keys that the object's last update used up. */
export function spentKeysOf({ metadata }: LiveObject): string[] {
  try {
    const keys: unknown = JSON.parse(String(childOf(metadata.annotations, RELEASED_ANNOTATION)));
    return isList(keys) ? keys.map(String) : [];
  } catch {
    return [];
  }
}

export function namesOwner(live: LiveObject, owner: Owner): boolean {
  const named = ownerOf(live);
  return named !== undefined && isSameOwner(named, owner);
}
