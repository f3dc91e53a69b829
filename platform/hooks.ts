// The contract between a synthesized stack and the programs in cli/hooks/ that Terraform starts for it.

/** The `query` of the preflight data source. */
export interface PreflightQuery {
  readonly caData: string;
  /** `"true"` if the token variable is set. Its value would be stored in the state, so it is not passed. */
  readonly hasToken: string;
  /** JSON: for each object's key, the fields of its spec that declare protected contents, `null` where unset. */
  readonly contents: string;
}

export interface PreflightResult {
  /** Why the plan must fail, or empty. */
  readonly refusal: string;
  /** The `Ready` conditions from before the deploy. */
  readonly baseline: string;
}

/** The environment of a wait. */
export interface WaitEnvironment {
  readonly DEVSPACE_CA_DATA: string;
  readonly DEVSPACE_BASELINE: string;
  /** The key of the one object to wait for, or empty for all. */
  readonly DEVSPACE_OBJECT: string;
  /** JSON: by key, the revisions that the stack's description leaves out. */
  readonly DEVSPACE_REVISIONS: string;
  readonly DEVSPACE_TIMEOUT_SECONDS: string;
}

/** The `query` of a data source that reads a manifest file's secrets. Its result has each one's JSON by the same name. */
export interface FileSecretsQuery {
  readonly file: string;
  /** JSON: by name, the position of a manifest in the file and then the path inside it. */
  readonly places: string;
}
