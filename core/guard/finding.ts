import type { Owner } from "../contract/owner";
import type { RiskClass } from "../platform/risk";
import type { Facts } from "./facts";

/** What a rule has to say about one object. It holds no secret. */
export interface Finding {
  readonly risk: RiskClass;
  /** The object's key, or `WHOLE_STATE`. */
  readonly object: string;
  /** `spec.topics[orders].partitions` */
  readonly path?: string;
  /** Continues a sentence that starts with the object. */
  readonly message: string;
  /** A finding that stops the deploy is a refusal, and any other is a risk. */
  readonly refused: boolean;
  /** The `allowDestroy` entry that allows this, or would. It is always the last resort, so it is not among `remedies`. */
  readonly key?: string;
  /** Whole sentences without a full stop, the safest first. */
  readonly remedies?: readonly string[];
  /** The other stack that it concerns. */
  readonly owner?: Owner;
  /** The row of the rule table that found it. */
  readonly code?: string;
}

export type Rule = (facts: Facts) => readonly Finding[];

/** Takes the place of an object's key in a finding that concerns the whole state. */
export const WHOLE_STATE = "state";

/** A refusal that no key lifts, and that loses nothing by itself. */
export function blocked(object: string, message: string, ...remedies: readonly string[]): Finding {
  return { risk: "blocked", object, message, refused: true, remedies };
}
