import type { Path } from "./values";

/** What an edit can do beyond what it says, worst first. */
export const RISK_CLASSES = ["destroys", "overwrites", "ignored", "disrupts", "exposes"] as const;
export type RiskClass = (typeof RISK_CLASSES)[number];

export interface Effect {
  /** `ignored` also covers edits that an operator refuses after the API has taken them. */
  readonly risk: RiskClass;
  readonly message: string;
}

export interface Risk extends Effect {
  /** From the spec's root. */
  readonly path: Path;
}
