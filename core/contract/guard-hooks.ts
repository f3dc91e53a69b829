import type { Installation } from "./chart-hooks";
import type { Json } from "./json";
import type { Memory } from "./memory";
import type { Owner } from "./owner";

// What a stack hands to the steps of its guard, which are listed in hooks.ts. docs/architecture.md says when each runs.

/** What a deploy leaves in the state about the code that it ran. It is stored: see format.ts. */
export interface Signature {
  /** The `STORED_FORMAT` of the whole state. Every later format keeps it in this place. */
  readonly format?: number;
  readonly owner: Owner;
  readonly projectId?: string;
  /** The `placeOf` the stack. */
  readonly place?: string;
}

/** By `expressionId`, what Terraform has computed for the expressions in the objects' bodies. */
export type Values = Readonly<Record<string, string>>;

export interface StepQuery {
  readonly caData: string;
  /** The `codeHash` of the configuration that Terraform runs. The hook reads cdk.tf.json, which may be newer. */
  readonly code: string;
  readonly values: Json<Values>;
}

export interface CheckQuery extends StepQuery {
  /** `"true"` if the token variable is set. */
  readonly hasToken: string;
  /** The next plan reads this from the state, where Terraform keeps the query. */
  readonly signature: Json<Signature>;
  /** `"true"` if a command reads the `verdict` and refuses by itself, so that the plan must not fail. */
  readonly isReviewed: string;
}

export interface CheckResult {
  /** Why the plan must fail, or empty. */
  readonly refusal: string;
  /** Terraform quotes what a failed condition reads, so the conditions read these instead of the long texts. */
  readonly isRefused: string;
  readonly hasRisks: string;
  readonly risks: string;
  /** Why a destroy must fail, while the state has no sentinel to say so. */
  readonly destroyRefusal: string;
  /** The names of the steps that the apply must run. None if nothing is pending. */
  readonly due: Json<readonly string[]>;
  /** By key, the revision in the state of each object that has a value which the check was not given. */
  readonly revisions: Json<Readonly<Record<string, string>>>;
  /** Carries the memory over a deploy in which the gate does not run. */
  readonly memory: Json<Memory>;
  /** The JSON of the `Verdict`, for the review. */
  readonly verdict: string;
  /** The keys of the workloads whose change deletes them and makes them again. */
  readonly replaced: Json<readonly string[]>;
  /** By release, for the charts that have hooks. */
  readonly installations: Json<Readonly<Record<string, Installation>>>;
}

export interface GateQuery extends StepQuery {
  /** The time, which puts the step off until the apply. Empty if the step has nothing to do. */
  readonly at: string;
  readonly memory: Json<Memory>;
}

export interface GateResult {
  readonly memory: Json<Memory>;
}

export interface ReadyQuery extends GateQuery {
  /** The step's own name, which its objects have as their `wait`. */
  readonly wait: string;
}

export interface ReadyResult {
  /** The `id` of the rollout that the step has seen through. */
  readonly rollout: string;
}

export interface WriteQuery {
  readonly caData: string;
  /** As for the gate. */
  readonly at: string;
  /** The object's key. */
  readonly key: string;
  /** Its `yaml_body`. */
  readonly body: string;
}

/** A destroy provisioner cannot read variables. */
export interface SentinelEnvironment {
  /** The CA as the last deploy had it, or empty. */
  readonly DEVSPACE_CA_DATA: string;
  readonly DEVSPACE_CODE: string;
}

export interface UninstallEnvironment {
  /** The object's key. */
  readonly DEVSPACE_OBJECT: string;
  /** The uid that the state has for it. */
  readonly DEVSPACE_UID: string;
  /** `"true"` if the provider has been told never to delete the object. */
  readonly DEVSPACE_APPLY_ONLY: string;
}

/** The variable that names a file for the steps' lines of progress. Terraform shows none of a data source. */
export const PROGRESS_VARIABLE = "DEVSPACE_PROGRESS_FILE";
