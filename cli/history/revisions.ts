import { z } from "zod";
import { ObjectReview } from "../../platform/review/object-review";
import type { ObjectChange } from "../../platform/review/report";
import { type Deployed, keyIn, type StackFacts, type Subject } from "../../platform/review/subject";
import { UserError } from "../../platform/user-error";
import { canonicalJson, childOf } from "../../platform/values";
import type { SynthesizedStack } from "../stack/synthesized";
import { type StateVersion, StateVersions } from "../state/versions";
import { checkCanDecrypt, decryptState } from "../terraform/decrypt";
import { EngineError } from "../terraform/engine";
import { deployedManifest } from "../terraform/manifest";
import { MANIFEST_TYPE } from "../terraform/plan-json";

export type Objects = ReadonlyMap<string, Deployed>;

/** A state whose objects differ from those of the one before it. */
export interface Revision {
  readonly number: number;
  readonly version: StateVersion;
  readonly objects: Objects;
  readonly changes: readonly ObjectChange[];
}

export interface Scan {
  readonly isVersioned: boolean;
  readonly warnings: readonly string[];
}

/** Enough to hide the store's latency, and few enough that a long history needs little memory. */
const READ_AT_ONCE = 8;

/** Visits the stack's revisions, oldest first. */
export async function scanRevisions(stack: SynthesizedStack, visit: (revision: Revision) => void): Promise<Scan> {
  const { description } = stack;
  const store = new StateVersions(description.state);
  try {
    const versions = await store.list();
    const unreadable: string[] = [];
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
        last = { number: last.number + (changes.length > 0 ? 1 : 0), objects };
        if (changes.length > 0) visit({ ...last, version, changes });
      }
    }
    const isVersioned = await store.isVersioned(versions);
    const unversioned = `the bucket ${description.state.bucket} keeps no versions, so each deploy overwrites the last; turn on its versioning`;
    return { isVersioned, warnings: [...(isVersioned ? [] : [unversioned]), ...unreadable] };
  } finally {
    store.close();
  }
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

/** The message of a syntax error would quote the state, and so perhaps a secret. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
