import type { Path } from "../basics/values";

/** The side effects that a change can have, worst first. `blocked` is a refusal that loses nothing by itself. */
export const RISK_CLASSES = ["destroys", "overwrites", "blocked", "ignored", "disrupts", "exposes"] as const;
export type RiskClass = (typeof RISK_CLASSES)[number];

/**
 * The effects that a kind may declare for an edit. `impossible`: the API stores the edit but the platform never carries
 * it out, so a plan refuses it. `ignored`: the edit takes effect only in part, or later. There is no `destroys`, on
 * purpose: data loss is declared as `contents` or as a `LossRule`, so that it always has a key for `allowDestroy`.
 */
export type EffectClass = "impossible" | "ignored" | "disrupts" | "exposes";

export interface Effect {
  readonly risk: EffectClass;
  /** An `impossible` edit's message ends with the remedy. */
  readonly message: string;
}

export interface Risk extends Effect {
  /** From the spec's root. */
  readonly path: Path;
}

/** Data that an edit destroys. */
export interface Loss {
  /** The last part of its key, `Kind/object/field/item`, which is a stored format. */
  readonly item: string;
  /** From the spec's root. */
  readonly path: Path;
  readonly message: string;
}

/** The spec of another live object of the same kind, by its release name. */
export type Neighbours<Spec> = (release: string) => Spec | undefined;

/** One way in which an edit destroys data, although no entry leaves the spec. */
export interface LossRule<Spec> {
  /** The top-level field in its keys. */
  readonly field: keyof Spec & string;
  /**
   * The form of the key's item, for the reference. An item includes the new value, so that a key allows only that edit.
   */
  readonly form: string;
  /** What the key allows, for the reference. */
  readonly meaning: string;
  /**
   * Finds the losses. It must read every value that it needs from `after` before it decides, because synth passes the
   * plan only the tokens that were read.
   */
  readonly find: (before: Spec, after: Spec, neighbours: Neighbours<Spec>) => readonly Loss[];
}
