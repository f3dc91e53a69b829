import type { IConstruct } from "constructs";
import { UserError } from "../core/basics/user-error";
import { CONTRACT_FORMAT } from "../core/contract/format";
import { Reading } from "./reading";

/** What the library knows about a whole app. It is kept on the root, where every installed copy of the package finds it. */
export interface AppState {
  /** The format of the copy of the package that came first. Copies work together only if their formats match. */
  readonly format: number;
  /** The stacks of this library, in the order of their declaration. */
  readonly stacks: IConstruct[];
  /** The ids of the warnings that each construct accepts. */
  readonly acknowledged: Map<IConstruct, Set<string>>;
  reading: Reading;
}

const APP_STATE = Symbol.for("cdktf-devspace.AppState");

export function appStateOf(construct: IConstruct): AppState {
  const root = construct.node.root as { [APP_STATE]?: AppState };
  const state = (root[APP_STATE] ??= {
    format: CONTRACT_FORMAT,
    stacks: [],
    acknowledged: new Map(),
    reading: new Reading(),
  });
  if (state.format === CONTRACT_FORMAT) return state;
  throw new UserError(
    `[${construct.node.path}] the app has two copies of cdktf-devspace, of formats ${state.format} and ${CONTRACT_FORMAT}; find them with \`npm ls cdktf-devspace\`, and update the older one`,
  );
}

/** Reads an app that may not be finished. Nothing that `read` computes is cached, or affects what is synthesized. */
export function peek<T>(construct: IConstruct, read: () => T): T {
  const state = appStateOf(construct);
  const { reading } = state;
  state.reading = new Reading(true);
  try {
    return read();
  } finally {
    state.reading = reading;
  }
}
