import type { z } from "zod";
import type { Fields, Path } from "../../basics/values";
import type { Kind } from "../kind";

/** What a platform upgrade can do to an object, worst first. */
export const UPGRADE_EFFECTS = ["refused", "ignored", "rewritten", "default", "changes", "restarts", "warns"] as const;
export type UpgradeEffect = (typeof UPGRADE_EFFECTS)[number];

export interface Consequence {
  readonly effect: UpgradeEffect;
  /** From the spec's root; left out where it concerns the whole object. */
  readonly path?: Path;
  readonly message: string;
  /** The edit that avoids it. Where none does, this starts with "none", and may go on to say what softens it. */
  readonly edit: string;
}

/** What one release does to the objects of one kind. `find` gets the spec with the defaults from before the upgrade. */
export interface ReleaseChange<Spec = Fields> {
  readonly kind: string;
  readonly find: (spec: Spec, isWritten: (path: Path) => boolean) => Consequence | false;
}

/** Like a rule, `find` ends silently where it reads a token, so keep each to one concern. */
export function changeOf<Schema extends z.ZodType>(
  { kind }: Kind<Schema>,
  find: ReleaseChange<z.output<Schema>>["find"],
): ReleaseChange {
  return { kind, find: find as ReleaseChange["find"] };
}

/** The edit for a field that only the new release has. The API stores it now, and the old chart does not read it. */
export function setAhead(path: string, value: unknown): string {
  return `before the upgrade, call override("${path}", ${JSON.stringify(value)})`;
}

export function restart(message: string, edit = "none"): Consequence {
  return { effect: "restarts", message, edit };
}

export const CLIENTS_RECONNECT = "none; make sure that clients reconnect";
