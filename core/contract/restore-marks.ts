import { childOf, type Fields, isFields, listAt, mapValues } from "../basics/values";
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

/** Where the generated passwords in a restored Postgres' data can be read. */
export interface Logins {
  /** The name of the Postgres whose Secret has them. */
  readonly holder: string;
  /** The users whose password no Secret has any more. */
  readonly lost: readonly string[];
}

export function markRestored(contents: Contents, logins: Logins): Record<string, string> {
  return { [RESTORED_ANNOTATION]: JSON.stringify({ ...contents, logins }) };
}

function readRestoredMark({ metadata }: LiveObject): unknown {
  try {
    return JSON.parse(metadata.annotations?.[RESTORED_ANNOTATION] ?? "");
  } catch {
    return undefined;
  }
}

/** The databases and users that the object's last restore may have created, if the `restore` command ran it. */
export function restoredContents(live: LiveObject): Contents | undefined {
  const noted = readRestoredMark(live);
  return noted === undefined ? undefined : contentsOf(noted);
}

/** The first release did not note these. */
export function restoredLogins(live: LiveObject): Logins | undefined {
  const logins = childOf(readRestoredMark(live), "logins");
  const holder = childOf(logins, "holder");
  return typeof holder === "string" ? { holder, lost: listAt(logins, ["lost"]).map(String) } : undefined;
}

/** The time until which a restore into the object may run, unless that has passed. */
export function restoringUntil({ metadata }: LiveObject, now: number): string | undefined {
  const until = metadata.annotations?.[RESTORING_ANNOTATION];
  return until !== undefined && Date.parse(until) > now ? until : undefined;
}
