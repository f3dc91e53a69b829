import { ageOf } from "../basics/time";
import { childOf } from "../basics/values";

/** Terraform's lock on a state. */
export interface Lock {
  readonly id: string;
  /** `user@host` */
  readonly by: string;
  /** RFC 3339, in UTC. */
  readonly since: string;
}

/** Reads the lock as the S3 backend keeps it beside the state. */
export function parseLockFile(text: string): Lock {
  const info: unknown = JSON.parse(text);
  return buildLock((name) => String(childOf(info, name)));
}

/** Reads the lock from the error of a command that could not take it. */
export function parseLockError(output: string): Lock | undefined {
  const info = /Lock Info:\s+ID:[^]*/.exec(output)?.[0];
  if (info === undefined) return undefined;
  return buildLock((name) => new RegExp(`^\\s*${name}: *(.*)`, "m").exec(info)?.[1]?.trim() ?? "");
}

function buildLock(read: (name: string) => string): Lock {
  // Terraform writes the time in UTC: `2026-12-08T14:03:11.52Z` in the file, and `2026-12-08 14:03:11.52 +0000 UTC` in errors.
  return { id: read("ID"), by: read("Who"), since: read("Created").replace(/^(.{10}).(.{8}).*/, "$1T$2Z") };
}

export function describeLock(stack: string, { by, since }: Lock, now: number): string {
  return `the state of ${stack} has been locked by ${by} since ${since}, for ${ageOf(since, now)}`;
}
