import { childOf, type Fields, listAt } from "../basics/values";
import { CHECK, FORMAT_1, GATE, MANIFEST_TYPE, READY, SENTINEL } from "../contract/addresses";
import { revisionAnnotation } from "../contract/annotations";
import { checkStoredFormat } from "../contract/format";
import type { CheckQuery, CheckResult, GateResult, ReadyResult, Signature } from "../contract/guard-hooks";
import { fromJson, type Json } from "../contract/json";
import { objectKey, workloadKey } from "../contract/keys";
import type { Memory } from "../contract/memory";
import type { StackDescription } from "../contract/stack-description";
import { isTenantType } from "../platform/groups";
import type { Identity } from "../workload/identity";
import { blockAt, findKeptAddresses } from "./code";
import { textOf } from "./manifest";
import { type Instance, instancesIn } from "./state-file";

/** An object that a state holds. */
export interface Held extends Identity, Instance {
  readonly key: string;
  /** The uid of the live object that the last apply wrote. */
  readonly uid?: string;
  /** The provider's record of the live values just after the last apply that succeeded. */
  readonly fingerprint?: string;
}

/** What a stack's state says. */
export interface Recorded {
  /** Absent before the first deploy, and if the last deploy came from a release that wrote no signature. */
  readonly signature?: Signature;
  /** The tenant and cluster that the last deploy went to, as `placeOf` words them. */
  readonly place?: string;
  /** The objects that constructs have deployed. */
  readonly objects: readonly Held[];
  /** The tenant objects that other code has put in the state, at addresses that the configuration no longer has. */
  readonly strays: readonly Held[];
  readonly memory: Memory;
  readonly hasSentinel: boolean;
  readonly instances: readonly Instance[];
  /** The attributes of each resource, by address. */
  readonly resources: ReadonlyMap<string, Fields>;
}

/** Reads a parsed state file. `undefined` is the state of a stack that was never deployed. */
export function readRecorded(state: unknown, stack: StackDescription, config: Fields): Recorded {
  const instances = instancesIn(state);
  const resources = new Map(instances.map(({ address, attributes }) => [address, attributes]));
  const signed = (resources.get(CHECK)?.query as Partial<CheckQuery> | undefined)?.signature;
  const signature = signed && fromJson(signed);
  checkStoredFormat(stack.name, signature?.format);

  const declared = new Set(stack.objects.map(({ address }) => address));
  const kept = findKeptAddresses(config);
  const isOurs = ({ address, attributes }: Instance): boolean =>
    declared.has(address) ||
    (address.startsWith(`${MANIFEST_TYPE}.`) && String(attributes.yaml_body).includes(revisionAnnotation("")));
  const manifests = instances.filter(({ address }) => MANIFEST_ADDRESS.test(address)).map((one) => asHeld(one, stack));
  const isStray = (held: Held): boolean =>
    isTenantType(held) && !isOurs(held) && !blockAt(config, held.address) && !kept.has(held.address);
  return {
    signature,
    place: signature?.place ?? textOf(listAt(resources.get(FORMAT_1.guard), ["triggers_replace", "value"]).join("/")),
    objects: manifests.filter(isOurs),
    strays: stack.cluster === undefined && !stack.rollback ? manifests.filter(isStray) : [],
    memory: readMemory(resources, instances),
    hasSentinel: instances.some(({ address, isTainted }) => address === SENTINEL && !isTainted),
    instances,
    resources,
  };
}

const MANIFEST_ADDRESS = new RegExp(String.raw`^(module\.[\w-]+(\[.*\])?\.)*${MANIFEST_TYPE}\.`);

function asHeld(instance: Instance, stack: StackDescription): Held {
  const text = (name: string): string | undefined => textOf(instance.attributes[name]);
  const [apiVersion = "", kind = "", name = "", namespace] = ["api_version", "kind", "name", "namespace"].map(text);
  const identity = { apiVersion, kind, name, namespace };
  const key = stack.cluster === undefined ? objectKey(kind, name) : workloadKey(identity);
  return { ...instance, ...identity, key, uid: text("uid"), fingerprint: text("yaml_incluster") };
}

function readMemory(resources: Recorded["resources"], instances: readonly Instance[]): Memory {
  const resultOf = (address: string): unknown => childOf(resources.get(address), "result");
  const stored = [GATE, CHECK].map((step) => (resultOf(step) as Partial<GateResult & CheckResult> | undefined)?.memory);
  const latest = stored.find((memory) => memory !== undefined);
  if (latest === undefined) return migrateMemory(resultOf(CHECK), instances);
  const { rollout, ...lasting } = fromJson(latest);
  const seenThrough = (resultOf(READY) as ReadyResult | undefined)?.rollout;
  return rollout && rollout.id !== seenThrough ? { ...lasting, rollout } : lasting;
}

/** Format 1 kept the used entries and the baseline beside each other, and a failed wait as a tainted resource. */
function migrateMemory(result: unknown, instances: readonly Instance[]): Memory {
  const { used, baseline } = (result ?? {}) as { used?: Json<Memory["used"]>; baseline?: string };
  const lasting = { used: used ? fromJson(used) : {}, forgotten: [] };
  const hasWaited = instances.some(({ address, isTainted }) => address === FORMAT_1.wait && !isTainted);
  return baseline && !hasWaited ? { ...lasting, rollout: { id: "1", baseline, deleted: {}, lastGood: {} } } : lasting;
}
