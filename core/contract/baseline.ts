import { createHash } from "node:crypto";
import { canonicalJson } from "../basics/values";
import { conditionOf, type LiveObject } from "../kubernetes/live-object";
import type { Readiness } from "../kubernetes/readiness";
import { hasNodes } from "../platform/health/node-versions";
import { tenantKeyOf } from "./keys";
import { type Circumstances, readinessOf } from "../platform/health/readiness";
import { revisionAnnotation } from "./annotations";

/**
 * What the objects looked like before a deploy. The API has no observedGeneration, so a `Ready` condition does not say
 * which spec it is about. The baseline records each condition beside the spec that it was seen with: while the same
 * condition stands next to another spec, it is stale. It also records each cluster's version.
 *
 * As text it is a list of words, `<condition>.<spec>` and `<key>=<version>`. That text is stored: see format.ts.
 */
export class Baseline {
  private readonly specByCondition = new Map<string, string>();
  private readonly versionsByKey = new Map<string, string[]>();

  constructor(text = "") {
    for (const word of text.split(" ")) {
      const [key = "", version] = word.split("=");
      const [condition = "", spec] = word.split(".");
      if (version !== undefined) this.versionsByKey.set(key, [...(this.versionsByKey.get(key) ?? []), version]);
      else if (spec !== undefined) this.specByCondition.set(condition, spec);
    }
  }

  /** The text of the baseline of these objects. What this earlier baseline knows of them is kept. */
  extendedBy(objects: readonly LiveObject[]): string {
    const words = objects.flatMap((object) => {
      const [key, condition] = [tenantKeyOf(object), conditionDigest(object)];
      const versions = hasNodes(object.kind) ? [...(this.versionsByKey.get(key) ?? []), versionDigest(object)] : [];
      return [
        `${condition}.${this.specByCondition.get(condition) ?? digest(object.spec)}`,
        ...new Set(versions.map((version) => `${key}=${version}`)),
      ];
    });
    return words.join(" ");
  }

  /** Whether the object's nodes may still run another version. A new object had no nodes. */
  showsOtherVersion(object: LiveObject): boolean {
    return this.versionsByKey.get(tenantKeyOf(object))?.some((version) => version !== versionDigest(object)) ?? false;
  }

  /** Whether the object's `Ready` is about an earlier spec. */
  showsStaleReady(object: LiveObject): boolean {
    const spec = this.specByCondition.get(conditionDigest(object));
    return spec !== undefined && spec !== digest(object.spec);
  }
}

function digest(value: unknown): string {
  return createHash("sha256").update(canonicalJson(value)).digest("base64url").slice(0, 7);
}

function conditionDigest(object: LiveObject): string {
  return digest([object.metadata.uid, conditionOf(object, "Ready")]);
}

function versionDigest({ spec }: LiveObject): string {
  return digest(spec?.version);
}

/** Whether the object is ready with the manifest of that revision. */
export function readinessOfRevision(
  object: LiveObject | undefined,
  revision: string,
  baseline: Baseline,
  circumstances: Circumstances,
): Readiness {
  // Reads come from a cache, which can lag behind our own write.
  if (object && object.metadata.annotations?.[revisionAnnotation(revision)] === undefined) {
    return { ready: false, message: "the API does not show this revision of the object yet" };
  }
  const readiness = readinessOf(object, circumstances);
  if (!object || !conditionOf(object, "Ready") || !baseline.showsStaleReady(object)) return readiness;
  return {
    ready: false,
    message: `the platform has not taken up the new spec; its last report was: ${readiness.message}`,
  };
}
