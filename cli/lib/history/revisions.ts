import { z } from "zod";
import { ObjectReview } from "../../../core/review/object-review";
import type { ObjectChange } from "../../../core/review/report";
import { type Deployed, keyIn, type StackFacts, type Subject } from "../../../core/terraform/subject";
import { UserError } from "../../../core/basics/user-error";
import { canonicalJson, childOf } from "../../../core/basics/values";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { type StateVersion, StateVersions } from "../../../client/state/versions";
import { checkCanDecrypt, decryptState } from "../../../client/terraform/decrypt";
import { EngineError } from "../../../client/terraform/engine";
import { deployedManifest } from "../../../core/terraform/manifest";
import { MANIFEST_TYPE } from "../../../core/contract/addresses";

export type Objects = ReadonlyMap<string, Deployed>;

/** A version of the state whose objects differ from the previous version's. */
export interface Revision {
  readonly number: number;
  readonly version: StateVersion;
  readonly objects: Objects;
  readonly changes: readonly ObjectChange[];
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
    let last = { number: 0, objects: new Map() as Objects };
    for (let start = 0; start < versions.length; start += READ_AT_ONCE) {
      const batch = versions.slice(start, start + READ_AT_ONCE);
      const read = batch.map(async (version) => ({
        version,
        objects: await objectsIn(stack, await store.read(version)),
      }));
      for (const { version, objects } of await Promise.all(read)) {
        if (typeof objects === "string") {
          const problem = `the state of ${version.time.toISOString()} (version ${version.id}) ${objects}`;
          if (version === versions.at(-1) && last.number === 0) throw new UserError(problem);
          unreadable.push(`${problem}; it is left out`);
          continue;
        }
        const changes = changesBetween(description, last.objects, objects);
        for (const [key, object] of last.objects) {
          if (!objects.has(key)) departures.push({ key, object, revision: last.number + 1, time: version.time });
        }
        last = { number: last.number + (changes.length > 0 ? 1 : 0), objects };
        if (changes.length > 0) visit({ ...last, version, changes });
      }
    }
    const isVersioned = await store.isVersioned(versions);
    const unversioned = `the bucket ${description.state.bucket} keeps no versions, so each deploy overwrites the last; turn on its versioning`;
    const deleted = store.deletedAt ? [deletedState(store.deletedAt)] : [];
    return { departures, warnings: [...deleted, ...(isVersioned ? [] : [unversioned]), ...unreadable] };
  } finally {
    store.close();
  }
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
    .flatMap((subject) => new ObjectReview(subject, stack).change() ?? []);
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

/** The objects in a state, or why it cannot be read. */
async function objectsIn(stack: SynthesizedStack, text: string): Promise<Objects | string> {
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
  return new Map(
    objects.flatMap((object) => {
      const key = keyIn(stack.description, object);
      return key === undefined ? [] : [[key, object] as const];
    }),
  );
}

/** Parses JSON, or returns `undefined`. A syntax error's message would quote the state, and so perhaps a secret. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
