import { type Fields, isFields, isList, listAt } from "../basics/values";

/** One instance of a resource or a data source in a state file. */
export interface Instance {
  /** Without the index: `kubectl_manifest.db`, `data.external.check`, `module.shop.kubectl_manifest.db`. */
  readonly address: string;
  readonly index: unknown;
  /** Whether the next apply replaces or destroys the instance, whatever the code says. */
  readonly isTainted: boolean;
  readonly attributes: Fields;
  /** The addresses that it was applied after, directly or not. */
  readonly dependencies?: readonly string[];
}

/** The instances in a parsed state file. `undefined` is the state of a stack that was never deployed. */
export function instancesIn(state: unknown): Instance[] {
  return listAt(state, ["resources"]).flatMap((resource) => {
    const { module, mode, type, name } = resource as Record<string, string | undefined>;
    const address = [module, mode === "data" ? mode : undefined, type, name].filter(Boolean).join(".");
    const instances = listAt(resource, ["instances"]).filter(isFields);
    return instances.map(({ index_key: index, status, deposed, attributes, dependencies }) => ({
      ...{ address, index, isTainted: status === "tainted" || deposed !== undefined },
      attributes: isFields(attributes) ? attributes : {},
      dependencies: isList(dependencies) ? dependencies.map(String) : undefined,
    }));
  });
}
