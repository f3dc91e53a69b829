import { type Fields, listAt, withValueAt } from "../basics/values";

/** A place where a workload stack copies credentials of the tenant into its cluster: a `bind` or a `tenantSecret`. */
export interface BindingDescription {
  readonly stack: string;
  /** `namespace/name` of a binding's Secret, or `secret/key` of a `tenantSecret`. */
  readonly name: string;
  /** The key of the bound object. Left out for a `tenantSecret`. */
  readonly service?: string;
  readonly user?: string;
}

const PENDING = ["//", "pendingBindings"];

/** The configuration for a review that assumes that an earlier stack's deploy has changed these bindings' credentials. */
export function withPendingBindings(config: Fields, names: readonly string[]): Fields {
  return withValueAt(config, PENDING, names) as Fields;
}

export function isBindingPending(config: Fields, name: string): boolean {
  return listAt(config, PENDING).includes(name);
}
