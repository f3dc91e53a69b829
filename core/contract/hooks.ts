import type { ChartHooksEnvironment } from "./chart-hooks";
import type {
  AddressQuery,
  AddressResult,
  ChartQuery,
  ChartResult,
  ClusterEnvironment,
  TenantSecretQuery,
  TenantSecretResult,
} from "./cluster-hooks";
import type * as Guard from "./guard-hooks";
import type { BindingQuery, BindingResult, ReferencesQuery, ReferencesResult } from "./reference-hooks";
import type { FileSecretsQuery } from "./tenant-hooks";

// Every program in hooks/ that Terraform starts, by its file's name. Synth and the hook both take their types from here.

/** The hooks behind `external` data sources. A query and its result are stored in the state. */
export interface QueryHooks {
  readonly check: { query: Guard.CheckQuery; result: Guard.CheckResult };
  readonly gate: { query: Guard.GateQuery; result: Guard.GateResult };
  readonly ready: { query: Guard.ReadyQuery; result: Guard.ReadyResult };
  readonly "tenant/write": { query: Guard.WriteQuery; result: Record<string, string> };
  readonly "tenant/references": { query: ReferencesQuery; result: ReferencesResult };
  readonly "tenant/binding": { query: BindingQuery; result: BindingResult };
  readonly "stack/file-secrets": { query: FileSecretsQuery; result: Record<string, string> };
  readonly "cluster/address": { query: AddressQuery; result: AddressResult };
  readonly "chart/secrets": { query: ChartQuery; result: ChartResult };
  readonly "tenant/tenant-secret": { query: TenantSecretQuery; result: TenantSecretResult };
}

/** The hooks that a provisioner or the provider starts, each with the variables that it is given. */
export interface EnvironmentHooks {
  readonly sentinel: Guard.SentinelEnvironment;
  readonly "tenant/uninstall": Guard.UninstallEnvironment;
  readonly "chart/hooks": ChartHooksEnvironment;
  readonly "cluster/credential": ClusterEnvironment;
}

export type QueryOf<Hook extends keyof QueryHooks> = QueryHooks[Hook]["query"];
export type ResultOf<Hook extends keyof QueryHooks> = QueryHooks[Hook]["result"];
