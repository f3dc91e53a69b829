import { UserError } from "../basics/user-error";
import { quote } from "../basics/wording";

/**
 * The format of what synth passes to hooks and commands in cdk.tf.json: the stack's description, and each hook's query
 * or environment. Every synth rewrites the file, so only the current format is read. Raise it in a release that changes
 * any of these. Format 1 had no format number.
 */
export const CONTRACT_FORMAT = 3;

/**
 * The format of the names that outlive a deploy: addresses.ts, keys.ts, annotations.ts and memory.ts. A release may add names. A
 * release that changes a name raises this number, and migrates what earlier releases stored.
 */
export const STORED_FORMAT = 2;

/** Refuses a state that a later release has written. The first release wrote format 1 without saying so. */
export function checkStoredFormat(stack: string, format: unknown = 1): void {
  if (format === 1 || format === STORED_FORMAT) return;
  throw new UserError(
    `the state of ${stack} has format ${quote(format)}, but this cdktf-devspace knows format ${STORED_FORMAT}; update it to the release that last deployed the stack`,
  );
}
