import type { ChartHooksEnvironment } from "./chart-hooks";
import type {
  AddressQuery,
  AddressResult,
  ChartQuery,
  ChartResult,
  ClusterEnvironment,
  ClusterPreflightQuery,
  ClusterPreflightResult,
  ClusterWaitEnvironment,
  HandoverEnvironment,
  TenantSecretQuery,
  TenantSecretResult,
} from "./cluster-hooks";
import type { MarkEnvironment, OwnersQuery, OwnersResult } from "./owner-hooks";
import type { BindingQuery, BindingResult, ReferencesQuery, ReferencesResult } from "./reference-hooks";
import type {
  FileSecretsQuery,
  DeleteEnvironment,
  GoneEnvironment,
  LeavingEnvironment,
  PreflightQuery,
  Verdict,
  WaitEnvironment,
} from "./tenant-hooks";

// Every program in hooks/ that Terraform starts, by its file's name. Synth and the hook both take their types from here.

/** The hooks behind `external` data sources, which run at plan time. A query and its result are stored in the state. */
export interface QueryHooks {
  readonly "tenant/preflight": { query: PreflightQuery; result: Verdict };
  readonly "stack/owners": { query: OwnersQuery; result: OwnersResult };
  readonly "tenant/references": { query: ReferencesQuery; result: ReferencesResult };
  readonly "tenant/binding": { query: BindingQuery; result: BindingResult };
  readonly "stack/file-secrets": { query: FileSecretsQuery; result: Record<string, string> };
  readonly "cluster/address": { query: AddressQuery; result: AddressResult };
  readonly "cluster/preflight": { query: ClusterPreflightQuery; result: ClusterPreflightResult };
  readonly "chart/secrets": { query: ChartQuery; result: ChartResult };
  readonly "tenant/tenant-secret": { query: TenantSecretQuery; result: TenantSecretResult };
}

/** The hooks that a provisioner or the provider starts, each with the variables that it is given. */
export interface EnvironmentHooks {
  readonly "tenant/wait": WaitEnvironment;
  readonly "tenant/leaving": LeavingEnvironment;
  readonly "tenant/delete": DeleteEnvironment;
  readonly "tenant/gone": GoneEnvironment;
  readonly "stack/mark": MarkEnvironment;
  readonly "cluster/wait": ClusterWaitEnvironment;
  readonly "cluster/handover": HandoverEnvironment;
  readonly "chart/hooks": ChartHooksEnvironment;
  readonly "cluster/migrate": ClusterEnvironment;
  readonly "cluster/credential": ClusterEnvironment;
}

export type QueryOf<Hook extends keyof QueryHooks> = QueryHooks[Hook]["query"];
export type ResultOf<Hook extends keyof QueryHooks> = QueryHooks[Hook]["result"];
