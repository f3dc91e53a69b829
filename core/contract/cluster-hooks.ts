import type { Path } from "../basics/values";
import type { Definition } from "../kubernetes/definition";
import type { Release } from "../workload/charts/chart";
import type { Installation } from "./chart-hooks";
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

export interface ClusterPreflightQuery {
  readonly caData: string;
  /** The declared CRDs. */
  readonly definitions: Json<readonly Definition[]>;
  /** By key, the `yaml_body` of each object that has tokens, if the plan knows them all. */
  readonly bodies: Json<Readonly<Record<string, string>>>;
  /** The releases that have hooks. */
  readonly releases: Json<readonly string[]>;
}

export interface Refusal {
  readonly key: string;
  /** With its remedy, unless that is to list the key in `allowDestroy`. */
  readonly reason: string;
  readonly destroysData?: boolean;
}

export interface ClusterPreflightResult {
  /** Why the plan must fail, or empty. */
  readonly refusal: string;
  /** The refusals as data, for the review. */
  readonly refusals: Json<readonly Refusal[]>;
  /** The keys of the objects whose change deletes them and makes them again. */
  readonly replaced: Json<readonly string[]>;
  /** The keys of the objects whose fields must be handed over. */
  readonly handovers: Json<readonly string[]>;
  /** Differs from the last one if there are any. */
  readonly handoverId: string;
  /** By release. */
  readonly installations: Json<Readonly<Record<string, Installation>>>;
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

export interface HandoverEnvironment extends ClusterEnvironment {
  readonly DEVSPACE_OBJECTS: ClusterPreflightResult["handovers"];
}

export interface ClusterWaitEnvironment extends ClusterEnvironment {
  /** The name of the wait, whose block lists the objects. So long a list would not fit a variable. */
  readonly DEVSPACE_WAIT: string;
  readonly DEVSPACE_TIMEOUT_SECONDS: string;
}

/** The query of the hook that renders a chart. */
export interface ChartQuery {
  readonly caData: string;
  /** That of the data source itself, whose last result is in the state. */
  readonly address: string;
  readonly release: Json<Release>;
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
