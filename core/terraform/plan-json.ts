import { isBookkeepingAddress } from "../contract/addresses";
import { type Fields, mapValues, valueAt } from "../basics/values";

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
  readonly mode: "managed" | "data" | "ephemeral";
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
  /** In the shape of `after`: `true` where that is sensitive. */
  readonly after_sensitive?: unknown;
  readonly importing?: unknown;
}

export interface StateModule {
  readonly resources?: readonly StateResource[];
  readonly child_modules?: readonly StateModule[];
}

export interface StateResource {
  readonly address: string;
  readonly mode: string;
  readonly type?: string;
  readonly values?: Fields;
  /** In the shape of `values`: `true` where that is sensitive. */
  readonly sensitive_values?: unknown;
}

export function resourcesIn(module: StateModule | undefined): StateResource[] {
  return [...(module?.resources ?? []), ...(module?.child_modules ?? []).flatMap(resourcesIn)];
}

/** Whether a resource is one that the stack adds by itself. */
export function isBookkeeping({ address }: PlannedResource): boolean {
  return isBookkeepingAddress(address);
}

/** The values as they were given, which from the environment is always as text. */
export function variablesOf(plan: Plan): Fields {
  return Object.fromEntries(Object.entries(plan.variables ?? {}).map(([name, { value }]) => [name, value]));
}

/** The values as the configuration sees them: converted to the type of each variable that is a number, a bool or text. */
export function typedVariablesOf(plan: Plan, config: Fields): Fields {
  return mapValues(variablesOf(plan), (value, name) => {
    const type = valueAt(config, ["variable", name, "type"]);
    if (typeof value === "string" && type === "number") return Number(value);
    if (typeof value === "string" && type === "bool") return value === "true" || value === "1";
    return type === "string" && (typeof value === "number" || typeof value === "boolean") ? String(value) : value;
  });
}

/** Whether an apply would change nothing, not even the state's list of resources. */
export function isEmpty({ resource_changes = [], resource_drift = [], output_changes = {} }: Plan): boolean {
  const isIdle = ({ actions, importing }: Change): boolean => actions.join() === "no-op" && !importing;
  return (
    // OpenTofu lists each ephemeral resource in every plan, to be opened.
    resource_changes
      .filter(({ mode }) => mode !== "ephemeral")
      .every(({ change, previous_address }) => isIdle(change) && previous_address === undefined) &&
    Object.values(output_changes).every(isIdle) &&
    !resource_drift.some(({ change }) => change.actions.includes("delete"))
  );
}
