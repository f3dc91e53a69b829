import type { Path } from "../basics/values";
import type { Json } from "./json";
import type { Proposal } from "./proposal";

// What a tenant stack hands to the hooks that are listed in hooks.ts.

/** The `query` of the preflight data source. */
export interface PreflightQuery {
  readonly caData: string;
  /** `"true"` if the token variable is set. Its value would be stored in the state, so it is not passed. */
  readonly hasToken: string;
  /** By key, for each object of a known kind. */
  readonly proposals: Json<Record<string, Proposal>>;
}

/** The result of a plan-time check. */
export interface Verdict {
  /** Why the plan must fail, or empty. */
  readonly refusal: string;
}

/** The environment of a wait. */
export interface WaitEnvironment {
  readonly DEVSPACE_CA_DATA: string;
  /** The text of a `Baseline`. */
  readonly DEVSPACE_BASELINE: string;
  /** The key of the one object to wait for, or empty for all. */
  readonly DEVSPACE_OBJECT: string;
  /** By key, the revisions that the stack's description leaves out. */
  readonly DEVSPACE_REVISIONS: Json<Record<string, string>>;
  readonly DEVSPACE_TIMEOUT_SECONDS: string;
}

/** What every hook around a delete is given. */
export interface DeletionEnvironment {
  /** The CA as the last deploy had it, or empty. */
  readonly DEVSPACE_CA_DATA: string;
  readonly DEVSPACE_TIMEOUT_SECONDS: string;
}

export interface LeavingEnvironment extends DeletionEnvironment {
  /** The keys of the last deploy's objects. */
  readonly DEVSPACE_OBJECTS: Json<string[]>;
}

export interface GoneEnvironment extends DeletionEnvironment {
  /** The key of the object. */
  readonly DEVSPACE_OBJECT: string;
}

export interface DeleteEnvironment extends GoneEnvironment {
  /** Where the object is, which is not the stack's tenant when that has changed. */
  readonly DEVSPACE_TENANT: string;
  /** `"true"` if the provider has been told never to delete the object. */
  readonly DEVSPACE_APPLY_ONLY: string;
}

/** The `query` of a data source that reads a manifest file's secrets. The result has the JSON of each of `places`. */
export interface FileSecretsQuery {
  readonly file: string;
  /** By name, the position of a manifest in the file and then the path inside it. */
  readonly places: Json<Record<string, Path>>;
}
