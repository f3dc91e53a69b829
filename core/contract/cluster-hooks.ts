import type { Path } from "../basics/values";
import type { HelmInputs } from "../workload/charts/chart";
import type { Json } from "./json";

// What a workload stack hands to the hooks that are listed in hooks.ts.

export interface AddressQuery {
  readonly caData: string;
  /** `"true"` if the token variable is set. Its value would be stored in the state, so it is not passed. */
  readonly hasToken: string;
  readonly timeoutSeconds: string;
}

/** The cluster's address. It has no credential, because Terraform stores it in the state. */
export interface AddressResult {
  readonly server: string;
  readonly caData: string;
}

/** The query of the hook that reads a Secret of the tenant. */
export interface TenantSecretQuery {
  readonly caData: string;
  readonly name: string;
  readonly key: string;
}

export interface TenantSecretResult {
  /** Decoded. A placeholder if there is a refusal. */
  readonly value: string;
  readonly refusal: string;
}

/** The environment of the provider's credential plugin. */
export interface ClusterEnvironment {
  readonly DEVSPACE_CA_DATA: string;
}

/** The query of the hook that renders a chart. */
export interface ChartQuery {
  readonly caData: string;
  /** That of the data source itself, whose last result is in the state. */
  readonly address: string;
  readonly release: Json<HelmInputs>;
  readonly values: string;
  /** By name, the path to read in the `Rendering`. */
  readonly places: Json<Record<string, Path>>;
  /** The paths of the values that the chart generates. Each is one of `places`, or inside one. */
  readonly random: Json<readonly Path[]>;
  /** If the values have tokens, the digest of synth's rendering without `places`. Otherwise empty. */
  readonly digest: string;
}

/** The JSON of each of `places` under the same name, and under `generated` the `GeneratedMemory` if there is one. */
export type ChartResult = Record<string, string>;
