import { UserError } from "../../../core/basics/user-error";
import { ClusterAbsentError } from "../../../client/api/managed-cluster";
import { readStackObjects } from "../../../client/api/stack-objects";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { type Departure, scanRevisions } from "./revisions";

export interface Forgotten {
  /** The departures in which the object was not deleted. */
  readonly forgotten: readonly Departure[];
  readonly warnings: readonly string[];
}

/**
 * Finds the departures in which the object was only removed from the state, and not deleted. The state looks the same
 * in both cases, so this looks for the object afterwards: still live with the same uid, or leaving one of the app's
 * states again later.
 */
export async function forgottenAmong(
  departures: readonly Departure[],
  stack: SynthesizedStack,
  app: readonly SynthesizedStack[],
): Promise<Forgotten> {
  if (departures.length === 0) return { forgotten: [], warnings: [] };
  const { tenant, cluster } = stack.description;
  const neighbours = app.filter(
    (other) => other !== stack && other.description.tenant === tenant && other.description.cluster === cluster,
  );
  const warnings: string[] = [];
  const orWarn = async <T>(source: string, read: Promise<readonly T[]>): Promise<readonly T[]> => {
    try {
      return await read;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      warnings.push(
        `objects shown as destroyed may only have been removed from the state, since ${source} cannot be read: ${error.message}`,
      );
      return [];
    }
  };
  const [live, ...elsewhere] = await Promise.all([
    orWarn("the live objects", liveUids(stack, departures)),
    ...neighbours.map((other) => orWarn(`the state of ${other.description.name}`, departuresFrom(other))),
  ]);
  const all = [...departures, ...elsewhere.flat()];
  const forgotten = departures.filter(
    ({ object: { uid }, time }) =>
      uid !== undefined && (live.includes(uid) || all.some((later) => later.object.uid === uid && later.time > time)),
  );
  return { forgotten, warnings };
}

async function departuresFrom(stack: SynthesizedStack): Promise<readonly Departure[]> {
  return (await scanRevisions(stack, () => undefined)).departures;
}

async function liveUids({ description }: SynthesizedStack, departures: readonly Departure[]): Promise<string[]> {
  try {
    const live = await readStackObjects(
      description,
      departures.map(({ key, object }) => ({ ...object, key })),
    );
    return [...live.values()].flatMap(({ metadata }) => (metadata.deletionTimestamp ? [] : (metadata.uid ?? [])));
  } catch (error) {
    if (error instanceof ClusterAbsentError && !error.object) return [];
    throw error;
  }
}
