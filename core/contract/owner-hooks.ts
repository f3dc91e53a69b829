import type { Json } from "./json";
import type { Owner } from "./owner";
import type { PreflightQuery, Verdict } from "./tenant-hooks";

// What every stack hands to the hooks that look after owners, which are listed in hooks.ts.

/** What a deploy leaves in the state about the code that it ran. It is stored: see format.ts. */
export interface Signature {
  /** The `STORED_FORMAT` of the whole state. Every later format keeps it in this place. */
  readonly format?: number;
  readonly owner: Owner;
  readonly projectId?: string;
}

/**
 * The entries that deploys have used up: all of `adopt`, and the `allowDestroy` entries for data inside an object. Each
 * maps to the uid of the object that the deploy took over, or to empty text. It is stored: see format.ts.
 */
export type UsedEntries = Readonly<Record<string, string>>;

export interface OwnersQuery {
  readonly caData: string;
  /** `"true"` if the token variable is set. */
  readonly hasToken: string;
  /** The hook of the next plan reads this from the state, where Terraform keeps the query. */
  readonly signature: Json<Signature>;
  /** Given where this hook also does the preflight's work. */
  readonly proposals?: PreflightQuery["proposals"];
}

export interface OwnersResult extends Verdict {
  /** The preflight's refusal, if the query has `proposals`. Unlike `refusal`, it does not stop a destroy. */
  readonly editRefusal: string;
  /** The keys of the objects that the stack adopted without an `adopt` entry. It must not delete them without one. */
  readonly adopted: Json<readonly string[]>;
  /** The hook of the next plan reads this from the state too. */
  readonly used: Json<UsedEntries>;
  /** The text of a `Baseline`, for the waits of a tenant stack. If they fail, the next plan reads it from the state. */
  readonly baseline: string;
}

export interface MarkEnvironment {
  readonly DEVSPACE_CA_DATA: string;
  /** The keys of the objects to annotate. */
  readonly DEVSPACE_OBJECTS: Json<readonly string[]>;
  readonly DEVSPACE_MARKS: Json<Record<string, string>>;
}
