import { timestampOf } from "../basics/time";
import type { Fields } from "../basics/values";
import { objectKey } from "../contract/keys";
import type { StackDescription } from "../contract/stack-description";
import type { LiveObject } from "../kubernetes/live-object";
import type { BackedUp, RestorePoint } from "../platform/backups/choice";
import { DRIVERS } from "../platform/backups/drivers";
import type { Inventory } from "../platform/backups/inventory";

export interface RestoreRequest {
  readonly source: BackedUp;
  readonly target: BackedUp;
  readonly point: RestorePoint;
  /** Make the target first. */
  readonly create?: boolean;
  readonly skipBackup?: boolean;
}

export interface RestoreEvidence {
  readonly stack: Pick<StackDescription, "tenant" | "platform" | "ownership" | "objects">;
  readonly inventory: Inventory;
  /** Each is left out if the object does not exist. */
  readonly source?: LiveObject;
  readonly target?: LiveObject;
  /** The source's spec in the stack's code, if it is there. */
  readonly declared?: Fields;
  readonly now: number;
}

export function keyOf({ kind, name }: BackedUp): string {
  return objectKey(kind, name);
}

/** A RestoreJob's options. The driver drops them all if one has the wrong type, and would then replay everything. */
export function restoreOptions({ target, point }: RestoreRequest, timeoutSeconds: number): Fields {
  const { restores, takesTimeout } = DRIVERS[target.kind];
  return {
    ...(restores === "any-time" && point !== "latest" ? { recoveryTime: timestampOf(point) } : {}),
    ...(takesTimeout ? { restoreTimeoutSeconds: timeoutSeconds } : {}),
  };
}
