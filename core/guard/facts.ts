import type { BackupEvidence } from "../backups/evidence";
import type { ServedKind } from "../kubernetes/built-in-kinds";
import type { LiveObject } from "../kubernetes/live-object";
import type { Readiness } from "../kubernetes/readiness";
import type { Platform } from "../platform/releases";
import type { Code, Declared } from "../terraform/code";
import type { Held, Recorded } from "../terraform/recorded";
import { mayBeSent } from "../terraform/writes";
import type { Inventory } from "../workload/inventory";
import type { Obstacle } from "../workload/preflight/dry-run";

/** All that the rules know. The review, the plan, the apply and a destroy collect it in the same way. */
export interface Facts {
  readonly code: Code;
  readonly state: Recorded;
  readonly live: Live;
}

export interface Live {
  /** By key: what the code declares or the state holds, and in the tenant every other object too. */
  readonly objects: ReadonlyMap<string, LiveObject>;
  /** By key, whatever names this stack as its owner. In a managed cluster, these have only their metadata. */
  readonly marked: ReadonlyMap<string, LiveObject>;
  /** By key, for each object that exists and that a deploy waits for. */
  readonly readiness: ReadonlyMap<string, Readiness>;
  /** Set for a tenant stack. */
  readonly tenant?: LiveTenant;
  /** Set for a workload stack. */
  readonly cluster?: LiveCluster;
}

export interface LiveTenant {
  readonly backups: BackupEvidence;
  /** The kinds that the code declares and the cloud lacks, and the platforms that the cloud may be running. */
  readonly unserved: { readonly kinds: readonly string[]; readonly platforms: readonly Platform[] };
  /** The kinds of which this identity may list nothing. */
  readonly hidden: readonly string[];
  /** By key, the clusters and child tenants that the deploy deletes, and the clusters that may use what it destroys. */
  readonly interiors: ReadonlyMap<string, Interior>;
  /** By the key of what the deploy destroys, the names that the platform has generated for it, such as a bucket's. */
  readonly generatedNames: ReadonlyMap<string, readonly string[]>;
}

/** What stacks have deployed inside one of the tenant's objects. */
export interface Interior {
  readonly objects: ReadonlyMap<string, LiveObject>;
  /** Why it could not be read. It is an outage if the object runs, and this identity may read it. */
  readonly failure?: { readonly reason: string; readonly isOutage: boolean };
}

export interface LiveCluster {
  /** By an object's key: its kind, in the declared version if that is served. */
  readonly served: ReadonlyMap<string, ServedKind | undefined>;
  readonly inventory: Inventory;
  /** What the API has answered to a dry run of each write. No reason holds a secret. */
  readonly obstacles: readonly Obstacle[];
}

/** A declared object, with what the state and the API have of it. */
export interface Candidate {
  readonly object: Declared;
  readonly held?: Held;
  readonly live?: LiveObject;
}

/** An object that the state holds, and that exists. */
export interface Removal {
  readonly held: Held;
  readonly live: LiveObject;
}

type Known = Pick<Facts, "code" | "state"> & { readonly live: Pick<Live, "objects"> };

export function findCandidates({ code, state, live }: Known): Candidate[] {
  const byKey = new Map(state.objects.map((held) => [held.key, held]));
  return code.objects.map((object) => ({ object, held: byKey.get(object.key), live: live.objects.get(object.key) }));
}

/** The objects whose manifest the provider may send. */
export function findWrites(facts: Known): Candidate[] {
  return findCandidates(facts).filter(({ object, held, live }) => mayBeSent(object, held, live));
}

/** What the state holds and the code no longer declares, whether it is deleted or forgotten. */
export function findUndeclared({ code, state }: Omit<Facts, "live">): Held[] {
  const declared = new Set(code.objects.map(({ key }) => key));
  return state.objects.filter(({ key }) => !declared.has(key));
}

/** The objects that Terraform deletes because they have left the code. The provider deletes by name, whoever owns that. */
export function findRemovals(facts: Known): Removal[] {
  return findUndeclared(facts).flatMap((held) => {
    const live = facts.live.objects.get(held.key);
    return live && !facts.code.kept.has(held.address) && held.attributes.apply_only !== true ? [{ held, live }] : [];
  });
}
