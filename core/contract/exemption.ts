/** An exemption from a policy. It is the `input` of a `terraform_data`, and so is stored: see format.ts. */
export interface Exemption {
  /** The key of an object, or `WHOLE_STACK`. */
  readonly object: string;
  /** The policy's id. */
  readonly policy: string;
  readonly reason: string;
}

export const WHOLE_STACK = "the stack";

/** The key of an exemption's instance, which plans show: `Postgres/scratch from replicated`. */
export function exemptionKey({ object, policy }: Exemption): string {
  return `${object} from ${policy}`;
}
