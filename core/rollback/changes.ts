import { canonicalJson, type Fields } from "../basics/values";
import { asWritten } from "../contract/annotations";
import type { StackDescription } from "../contract/stack-description";
import { tenantData } from "../platform/protection";
import { deployedManifest, textsOf } from "../terraform/manifest";
import type { Held, Recorded } from "../terraform/recorded";
import { workloadHoldsData } from "../workload/protection";

/** An object that differs between the state and the revision to put back, or that a failed rollback has touched. */
export interface Change {
  readonly key: string;
  readonly held?: Held;
  readonly earlier?: Held;
}

/** An object that a rollback sends. */
export interface Write extends Change {
  readonly earlier: Held;
  /** Without the stack's annotations, and with each secret `Hidden`. */
  readonly manifest: Fields;
}

/** All that a rollback does to live objects. */
export interface Actions {
  readonly writes: readonly Write[];
  readonly removals: readonly Held[];
}

/** `unsettled` are the keys of objects that may not be as the state says, since a rollback of them has failed. */
export function findChanges(state: Recorded, revision: Recorded, unsettled: ReadonlySet<string>): Change[] {
  const byKey = ({ objects }: Recorded): Map<string, Held> => new Map(objects.map((held) => [held.key, held]));
  const [now, then] = [byKey(state), byKey(revision)];
  const textOf = (held?: Held): string => canonicalJson(held && readWritten(held));
  return [...new Set([...now.keys(), ...then.keys(), ...unsettled])]
    .sort()
    .map((key) => ({ key, held: now.get(key), earlier: then.get(key) }))
    .filter(({ key, held, earlier }) => unsettled.has(key) || textOf(held) !== textOf(earlier));
}

/** The manifest in a state, without the annotations that the stack added. */
export function readWritten({ address, attributes }: Held): Fields {
  return asWritten(deployedManifest(address, attributes).body);
}

/** The `sensitive_fields` of both versions. */
export function findMasks({ held, earlier }: Change): string[] {
  return [...new Set([held, earlier].flatMap((one) => textsOf(one?.attributes.sensitive_fields)))].sort();
}

/** Whether the manifest shows that the object holds data. The guard also knows what only the live object shows. */
export function holdsData(held: Held, { cluster }: StackDescription): boolean {
  return cluster === undefined ? tenantData(held.kind) !== undefined : workloadHoldsData(held, readWritten(held));
}
