import { createHash } from "node:crypto";
import { conditionOf, type LiveObject } from "./live-object";
import { BOOKKEEPING, revisionAnnotation } from "./stack-description";
import { canonicalJson } from "./values";

export interface Readiness {
  readonly ready: boolean;
  /** The platform's own words, where it has any. */
  readonly message: string;
}

/** What a tenant object's conditions say, whichever spec they were written for. */
export function readinessOf(object: LiveObject | undefined): Readiness {
  if (!object) return { ready: false, message: "the object does not exist" };
  if (object.metadata.deletionTimestamp) return { ready: false, message: "the object is being deleted" };
  const release = conditionOf(object, "Ready");
  if (!release) return { ready: false, message: "the platform has not reported on it yet" };
  // `Ready` covers only the Helm release. The pods have a condition of their own, where the chart monitors them.
  const workloads = conditionOf(object, "WorkloadsReady");
  const deciding = release.status === "True" && workloads && workloads.status !== "True" ? workloads : release;
  return { ready: deciding.status === "True", message: deciding.message ?? deciding.reason ?? "" };
}

// The API has no observedGeneration, so a condition does not say which spec it is about. A sighting records a
// condition beside the spec it was seen with: while that condition stands next to another spec, it is stale.

/** Keeps a sighting on the object for later deploys, whose own baseline already shows the new spec. */
export const STALE_ANNOTATION = `${BOOKKEEPING.annotationPrefix}stale-ready`;

function digest(value: unknown): string {
  return createHash("sha256").update(canonicalJson(value)).digest("base64url").slice(0, 7);
}

function conditionDigest(object: LiveObject): string {
  return digest([object.metadata.uid, conditionOf(object, "Ready")]);
}

/** The sightings of objects before a deploy, short enough for one environment variable. */
export function baselineOf(objects: readonly LiveObject[]): string {
  return objects.map((object) => `${conditionDigest(object)}.${digest(object.spec)}`).join(" ");
}

/** The sighting that shows the object's `Ready` to be about an earlier spec, if there is one. */
export function staleSighting(object: LiveObject, baseline: string): string | undefined {
  const sightings = `${object.metadata.annotations?.[STALE_ANNOTATION] ?? ""} ${baseline}`;
  const start = sightings.indexOf(`${conditionDigest(object)}.`);
  const sighting = start < 0 ? undefined : sightings.slice(start).split(" ", 1)[0];
  return sighting?.endsWith(`.${digest(object.spec)}`) ? undefined : sighting;
}

/** Whether the object is ready with the manifest of that revision. */
export function readinessOfRevision(object: LiveObject | undefined, revision: string, baseline: string): Readiness {
  // Reads come from a cache, which can lag behind our own write.
  if (object && object.metadata.annotations?.[revisionAnnotation(revision)] === undefined) {
    return { ready: false, message: "the API does not show this revision of the object yet" };
  }
  const readiness = readinessOf(object);
  if (!object || !conditionOf(object, "Ready") || staleSighting(object, baseline) === undefined) return readiness;
  return {
    ready: false,
    message: `the platform has not taken up the new spec; its last report was: ${readiness.message}`,
  };
}
