import { z } from "zod";
import { ObjectReview } from "../../../core/review/object-review";
import type { ObjectChange } from "../../../core/review/report";
import {
  type Deployed,
  keyIn,
  kindOf,
  manifestField,
  type StackFacts,
  type Subject,
} from "../../../core/terraform/subject";
import { UserError } from "../../../core/basics/user-error";
import { canonicalJson, childOf } from "../../../core/basics/values";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { type StateVersion, StateVersions } from "../../../client/state/versions";
import { checkCanDecrypt, decryptState } from "../../../client/terraform/decrypt";
import { EngineError } from "../../../client/terraform/engine";
import { deployedManifest } from "../../../core/terraform/manifest";
import { readRecorded, type Recorded } from "../../../core/terraform/recorded";
import { asWritten } from "../../../core/contract/annotations";
import { differences, formatSteps } from "../../../core/platform/differences";
import type { DeployRecord } from "../../../core/contract/memory";
import { MANIFEST_TYPE } from "../../../core/contract/addresses";

export type Objects = ReadonlyMap<string, Deployed>;

/** One version of the state. */
interface Snapshot {
  readonly version: StateVersion;
  readonly objects: Objects;
  readonly state: Recorded;
}

/** The state after a deploy, or anything else, that changed the stack's objects. */
export interface Revision extends Snapshot {
  readonly number: number;
  readonly changes: readonly ObjectChange[];
  /** Left out where no gate ran, as in a destroy, or where an earlier release deployed. */
  readonly deploy?: DeployRecord;
}

/** The removal of an object from the state, whether or not the live object was deleted. */
export interface Departure {
  readonly key: string;
  readonly object: Deployed;
  /** The first revision without the object. */
  readonly revision: number;
  readonly time: Date;
}

export interface Scan {
  readonly departures: readonly Departure[];
  readonly warnings: readonly string[];
}

/** How many state versions are read in parallel: enough to hide latency, and few enough to need little memory. */
const READ_AT_ONCE = 8;

/** Visits the stack's revisions, oldest first. */
export async function scanRevisions(stack: SynthesizedStack, visit: (revision: Revision) => void): Promise<Scan> {
  const { description } = stack;
  const store = new StateVersions(description.state);
  try {
    const versions = await store.list();
    const unreadable: string[] = [];
    const departures: Departure[] = [];
    let last = { number: 0, objects: new Map() as Objects, deployId: undefined as string | undefined };
    for await (const snapshot of lastOfEachDeploy(readSnapshots(stack, store, versions, unreadable))) {
      const { version, objects, state } = snapshot;
      const changes = changesBetween(description, last.objects, objects);
      for (const [key, object] of last.objects) {
        if (!objects.has(key)) departures.push({ key, object, revision: last.number + 1, time: version.time });
      }
      const { lastDeploy } = state.memory;
      const deploy = lastDeploy?.id === last.deployId ? undefined : lastDeploy;
      last = { number: last.number + (changes.length > 0 ? 1 : 0), objects, deployId: lastDeploy?.id };
      if (changes.length > 0) visit({ ...snapshot, number: last.number, changes, deploy });
    }
    const isVersioned = await store.isVersioned(versions);
    const unversioned = `the bucket ${description.state.bucket} keeps no versions, so each deploy overwrites the last; turn on its versioning`;
    const deleted = store.deletedAt ? [deletedState(store.deletedAt)] : [];
    return { departures, warnings: [...deleted, ...(isVersioned ? [] : [unversioned]), ...unreadable] };
  } finally {
    store.close();
  }
}

/** Reads the versions in order, and notes in `unreadable` those that it leaves out. */
async function* readSnapshots(
  stack: SynthesizedStack,
  store: StateVersions,
  versions: readonly StateVersion[],
  unreadable: string[],
): AsyncGenerator<Snapshot> {
  for (let start = 0; start < versions.length; start += READ_AT_ONCE) {
    const batch = versions.slice(start, start + READ_AT_ONCE);
    const read = batch.map(async (version) => [version, await parseState(stack, await store.read(version))] as const);
    for (const [version, contents] of await Promise.all(read)) {
      if (typeof contents !== "string") {
        yield { version, ...contents };
        continue;
      }
      const problem = `the state of ${version.time.toISOString()} (version ${version.id}) ${contents}`;
      if (unreadable.push(`${problem}; it is left out`) === versions.length) throw new UserError(problem);
    }
  }
}

/** Terraform saves the state several times during a long deploy, and nobody wants to go back to the middle of one. */
export async function* lastOfEachDeploy(snapshots: AsyncIterable<Snapshot>): AsyncGenerator<Snapshot> {
  let open: Snapshot | undefined;
  for await (const snapshot of snapshots) {
    const underWay = open?.state.memory.rollout?.id;
    if (open && (underWay === undefined || underWay !== snapshot.state.memory.lastDeploy?.id)) yield open;
    open = snapshot;
  }
  if (open) yield open;
}

/** The error for a number that no revision has. */
export function noSuchRevision(stack: string, number: number, latest: number, warnings: readonly string[]): UserError {
  const remedy = latest === 0 ? "it has none yet" : `give one from 1 to ${latest}`;
  return new UserError([`${stack} has no revision ${number}; ${remedy}`, ...warnings].join("\n"));
}

function deletedState(time: Date): string {
  return `the state was deleted from the bucket at ${time.toISOString()}, so Terraform finds none; remove its delete marker to get the last version back`;
}

/** The objects of two states, paired. */
export function subjectsBetween(from: Objects, to: Objects): Subject[] {
  return [...new Set([...from.keys(), ...to.keys()])].sort().map((key) => {
    const [before, after] = [from.get(key), to.get(key)];
    if (!before || !after) return { key, before, after, action: after ? "create" : "destroy" };
    if (before.namespace !== after.namespace) return { key, before, after, action: "replace" };
    return {
      key,
      before,
      after,
      action: canonicalJson(before.body) === canonicalJson(after.body) ? undefined : "update",
    };
  });
}

function changesBetween(stack: StackFacts, from: Objects, to: Objects): ObjectChange[] {
  return subjectsBetween(from, to)
    .filter(({ action }) => action !== undefined)
    .flatMap((subject) => new ObjectReview(subject, stack).change() ?? findDefaultsChange(subject) ?? []);
}

/** Writing a default out changes no setting of the code, but it overwrites the live value. That is how a restore ends. */
function findDefaultsChange({ key, before, after }: Subject): ObjectChange | undefined {
  if (!before || !after) return undefined;
  const edits = differences(asWritten(before.body), asWritten(after.body), manifestField(kindOf(after)));
  const fields = edits.filter(({ reordered }) => !reordered).map(({ steps }) => ({ path: formatSteps(steps) }));
  return fields.length > 0 ? { object: key, action: "update", fields } : undefined;
}

const stateSchema = z.object({
  resources: z.array(
    z.object({
      mode: z.string(),
      type: z.string(),
      name: z.string(),
      instances: z.array(z.object({ attributes: z.record(z.string(), z.unknown()).default({}) })),
    }),
  ),
});

/** What a state holds, or why it cannot be read. */
async function parseState(stack: SynthesizedStack, text: string): Promise<Omit<Snapshot, "version"> | string> {
  let json = parseJson(text);
  if (childOf(json, "encrypted_data") !== undefined) {
    checkCanDecrypt(stack);
    try {
      json = parseJson(await decryptState(stack, text));
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      return `cannot be decrypted with the passphrase in TF_VAR_${stack.description.state.passphraseVariable ?? ""}`;
    }
  }
  const state = stateSchema.safeParse(json);
  if (!state.success) return "is not a Terraform state";
  const objects = state.data.resources
    .filter(({ mode, type }) => mode === "managed" && type === MANIFEST_TYPE)
    .flatMap(({ type, name, instances }) =>
      instances.map((one) => deployedManifest(`${type}.${name}`, one.attributes)),
    );
  const keyed = objects.flatMap((object) => {
    const key = keyIn(stack.description, object);
    return key === undefined ? [] : [[key, object] as const];
  });
  return { objects: new Map(keyed), state: readRecorded(json, { ...stack.description, objects: [] }, {}) };
}

/** Parses JSON, or returns `undefined`. A syntax error's message would quote the state, and so perhaps a secret. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
