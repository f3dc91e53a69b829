import { BOOKKEEPING } from "../../platform/stack-description";
import type { Fields } from "../../platform/values";

// The parts of `terraform show -json` that a review reads. Sensitive values are in clear there.

export interface Plan {
  readonly errored?: boolean;
  readonly variables?: Readonly<Record<string, { readonly value: unknown }>>;
  readonly resource_changes?: readonly PlannedResource[];
  /** What the refresh found. */
  readonly resource_drift?: readonly PlannedResource[];
  readonly output_changes?: Readonly<Record<string, Change>>;
  readonly prior_state?: { readonly values?: { readonly root_module?: StateModule } };
  readonly configuration?: {
    readonly root_module?: {
      readonly resources?: readonly { readonly address: string; readonly expressions?: Fields }[];
      readonly variables?: Readonly<Record<string, { readonly sensitive?: boolean }>>;
    };
  };
}

export interface PlannedResource {
  readonly address: string;
  readonly previous_address?: string;
  readonly mode: "managed" | "data";
  readonly type: string;
  readonly name: string;
  readonly index?: string | number;
  readonly change: Change;
}

export interface Change {
  readonly actions: readonly string[];
  readonly before?: Fields | null;
  /** Without what is not known yet. */
  readonly after?: Fields | null;
  readonly importing?: unknown;
}

export interface StateModule {
  readonly resources?: readonly { readonly address: string; readonly mode: string; readonly values?: Fields }[];
  readonly child_modules?: readonly StateModule[];
}

export const MANIFEST_TYPE = "kubectl_manifest";

export const PREFLIGHT = `data.external.${BOOKKEEPING.preflight}`;

export function isGuard({ type, name }: PlannedResource): boolean {
  return type === "terraform_data" && name === BOOKKEEPING.guard;
}

/** Whether a resource is one that the stack adds by itself. */
export function isBookkeeping(resource: PlannedResource): boolean {
  return (
    isGuard(resource) ||
    /^(terraform_data\.released_by_allowDestroy\b|(null_resource|terraform_data|data\.external)\.devspace_)/.test(
      resource.address,
    )
  );
}

export function variablesOf(plan: Plan): Fields {
  return Object.fromEntries(Object.entries(plan.variables ?? {}).map(([name, { value }]) => [name, value]));
}
