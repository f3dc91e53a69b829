// The contract between a workload stack and the programs in cli/hooks/ that Terraform starts for it.

/** Who owns the fields that a workload stack applies. A stored format. */
export const FIELD_MANAGER = "cdktf-devspace";

export interface AddressQuery {
  readonly caData: string;
  /** `"true"` if the token variable is set. Its value would be stored in the state, so it is not passed. */
  readonly hasToken: string;
  readonly timeoutSeconds: string;
}

/** It is stored in the state, so it has no credential. */
export interface AddressResult {
  readonly server: string;
  readonly caData: string;
}

export interface ClusterPreflightQuery {
  readonly caData: string;
  /** JSON: the `Definition` of each declared CRD. */
  readonly definitions: string;
}

/** Its result has the decoded `value`. */
export interface TenantSecretQuery {
  readonly caData: string;
  readonly name: string;
  readonly key: string;
}

/** The environment of the provider's credential plugin. */
export interface ClusterEnvironment {
  readonly DEVSPACE_CA_DATA: string;
}

export interface ClusterWaitEnvironment extends ClusterEnvironment {
  /** The name of the wait, whose block lists the objects. So long a list would not fit a variable. */
  readonly DEVSPACE_WAIT: string;
  readonly DEVSPACE_TIMEOUT_SECONDS: string;
}

/** Its result has each place's JSON by the same name. */
export interface ChartQuery {
  /** JSON: the `Release`. */
  readonly release: string;
  readonly values: string;
  /** JSON: by name, the path to read in the `Rendering`. */
  readonly places: string;
  /** Where the values have tokens: the digest of everything but those places, as synth rendered it. Else empty. */
  readonly digest: string;
}
