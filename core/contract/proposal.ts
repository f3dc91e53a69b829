import type { Fields } from "../basics/values";

/** The parts of a tenant object's manifest that the plan-time check receives. */
export interface Proposal {
  /** Its `labels` and `annotations`. */
  readonly metadata: Fields;
  readonly spec: Fields;
  /** Set for a Plan whose object the app declares, so that synth has checked it and it need not exist yet. */
  readonly isObjectDeclared?: true;
}

/** Replaces a secret in a proposal, or a token that the check must not depend on. The value counts as unchanged. */
export const WITHHELD = "cdktf-devspace:withheld";
