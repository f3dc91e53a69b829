import { childOf } from "../basics/values";
import { ADOPTION_GUARD, isBookkeepingAddress, MANIFEST_TYPE, OWNERS, WAIT } from "../contract/addresses";
import { revisionAnnotation } from "../contract/annotations";
import { fromJson, type Json } from "../contract/json";
import { objectKey, workloadKey } from "../contract/keys";
import type { OwnersQuery, OwnersResult, Signature, UsedEntries } from "../contract/owner-hooks";
import type { StackDescription } from "../contract/stack-description";
import type { Identity } from "../workload/identity";
import { type Instance, instancesIn } from "./state-file";

/** An object that a state holds. */
export interface HeldObject extends Identity {
  readonly key: string;
  readonly address: string;
  /** The uid of the live object that the last apply wrote. */
  readonly uid?: string;
  /** The provider's record of the live values just after the last apply that succeeded. */
  readonly fingerprint?: string;
}

/** A tenant object that other code put in the state. The guard does not know it, so a deploy would delete it. */
export interface Stray {
  readonly address: string;
  readonly kind: string;
  readonly key: string;
}

/** What a stack's state says about owners, and about the last deploy. */
export interface Recorded {
  /** Absent before the first deploy, and if the last deploy came from a release that wrote no signature. */
  readonly signature?: Signature;
  readonly used: UsedEntries;
  readonly objects: readonly HeldObject[];
  readonly strays?: readonly Stray[];
  /** The keys in the guard of adopted objects. */
  readonly adopted: readonly string[];
  /** By object key, the addresses of its companions: the bookkeeping instances that the stack keeps for the object. */
  readonly companions: ReadonlyMap<string, readonly string[]>;
  /** The baseline of the last deploy, if that deploy did not see its objects become ready. */
  readonly unfinishedBaseline?: string;
}

/** Reads a parsed state file. `undefined` is the state of a stack that was never deployed. */
export function recordedIn(state: unknown, stack: StackDescription): Recorded {
  const instances = instancesIn(state);
  const { query, result } = instances.find(({ address }) => address === OWNERS)?.attributes ?? {};
  const used = childOf(result, "used" satisfies keyof OwnersResult) as Json<UsedEntries> | undefined;
  const signature = childOf(query, "signature" satisfies keyof OwnersQuery) as Json<Signature> | undefined;
  const baseline = childOf(result, "baseline" satisfies keyof OwnersResult) as string | undefined;
  const hasWaited = instances.some(({ address, isTainted }) => address === WAIT && !isTainted);

  const companions = new Map<string, string[]>();
  for (const { address, index } of instances) {
    if (typeof index !== "string" || !isCompanion(address)) continue;
    companions.set(index, [...(companions.get(index) ?? []), `${address}[${JSON.stringify(index)}]`]);
  }
  const declared = new Set(stack.objects.map(({ address }) => address));
  return {
    signature: signature && fromJson(signature),
    used: used ? fromJson(used) : {},
    objects: instances
      .filter((instance) => declared.has(instance.address) || isDeployedByUs(instance))
      .flatMap((instance) => heldObject(instance, stack) ?? []),
    adopted: instances.filter(({ address }) => address === ADOPTION_GUARD).map(({ index }) => String(index)),
    companions,
    unfinishedBaseline: hasWaited ? undefined : baseline,
  };
}

function isCompanion(address: string): boolean {
  return address.startsWith("terraform_data.") && isBookkeepingAddress(address);
}

/**
 * Whether a construct deployed the resource. Any other manifest is the user's own, or a chart's namespace, which stays.
 */
function isDeployedByUs({ address, attributes }: Instance): boolean {
  return address.startsWith(`${MANIFEST_TYPE}.`) && String(attributes.yaml_body).includes(revisionAnnotation(""));
}

function heldObject({ address, attributes }: Instance, stack: StackDescription): HeldObject | undefined {
  const text = (name: string): string | undefined => {
    const value = attributes[name];
    return typeof value === "string" && value !== "" ? value : undefined;
  };
  const [apiVersion = "", kind = "", name = "", namespace] = ["api_version", "kind", "name", "namespace"].map(text);
  const identity = { apiVersion, kind, name, namespace };
  // The stack now names another tenant, where an object of this name is a different object.
  if (stack.cluster === undefined && namespace !== stack.tenant) return undefined;
  const key = stack.cluster === undefined ? objectKey(kind, name) : workloadKey(identity);
  return { ...identity, key, address, uid: text("uid"), fingerprint: text("yaml_incluster") };
}
