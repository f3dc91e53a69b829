import { childOf, type Fields, isFields, mapValues } from "../basics/values";
import type { LiveObject } from "../kubernetes/live-object";
import { RESTORED_ANNOTATION, RESTORING_ANNOTATION } from "./annotations";

// The annotations that `restore` writes on its target, for deploys whose identity may read the target but no
// RestoreJob.

/** The two maps of a Postgres' spec that a restore replaces. They hold no password. */
export type Contents = Readonly<Record<(typeof CONTENT_FIELDS)[number], Fields>>;

export const CONTENT_FIELDS = ["databases", "users"] as const;

/** The databases and users of all these specs. Where two have the same name, the later one wins. */
export function contentsOf(...specs: readonly unknown[]): Contents {
  const merged = (field: string): Fields =>
    Object.fromEntries(
      specs
        .map((spec) => childOf(spec, field))
        .filter(isFields)
        .flatMap(Object.entries<unknown>),
    );
  const withoutPassword = (user: unknown): Fields => (childOf(user, "replication") ? { replication: true } : {});
  return { databases: merged("databases"), users: mapValues(merged("users"), withoutPassword) };
}

/** The databases and users that the object's last restore may have created, if the `restore` command ran it. */
export function restoredContents({ metadata }: LiveObject): Contents | undefined {
  const noted = metadata.annotations?.[RESTORED_ANNOTATION];
  try {
    return noted === undefined ? undefined : contentsOf(JSON.parse(noted));
  } catch {
    return undefined;
  }
}

/** The time until which a restore into the object may run, unless that has passed. */
export function restoringUntil({ metadata }: LiveObject, now: number): string | undefined {
  const until = metadata.annotations?.[RESTORING_ANNOTATION];
  return until !== undefined && Date.parse(until) > now ? until : undefined;
}
