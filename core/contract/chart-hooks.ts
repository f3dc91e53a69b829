import type { Fields, Path } from "../basics/values";
import type { HookEvent, HookPhase } from "../workload/charts/helm-hooks";
import type { Json } from "./json";

// How a chart's own hooks get from synth and the plan to the program that runs them.

/** The hooks of one release, in a local of the configuration. They can be too large for a variable. */
export interface StoredHooks {
  readonly namespace: string;
  /** By their key in the `Rendering`, with `null` in each of `places`. */
  readonly hooks: Readonly<Record<string, Fields>>;
  /** By name, the places that the plan renders. */
  readonly places: Readonly<Record<string, Path>>;
}

export interface Installation {
  /** Changes when the release is installed anew, and then its hooks run again. */
  readonly id: string;
  readonly event: HookEvent;
}

export interface ChartHooksEnvironment {
  readonly DEVSPACE_CA_DATA: string;
  /** The name of the local that holds the `StoredHooks`. */
  readonly DEVSPACE_HOOKS: string;
  readonly DEVSPACE_PHASE: HookPhase;
  readonly DEVSPACE_EVENT: HookEvent;
  /** By name, the JSON of each of the hooks' places. */
  readonly DEVSPACE_PLACES: Json<Readonly<Record<string, string>>>;
  readonly DEVSPACE_TIMEOUT_SECONDS: string;
}
