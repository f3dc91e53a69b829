import { BOOKKEEPING } from "../../platform/stack-description";
import { childOf, valueAt } from "../../platform/values";
import type { Definition } from "../../platform/workload/definition";
import type { ClusterEnvironment } from "../../platform/workload/hooks";
import type { Declared } from "../../platform/workload/refusals";
import { parseYaml } from "../../platform/yaml/parse";
import { type ClusterAdmin, readClusterAdmin } from "../cluster/managed-cluster";
import type { SynthesizedStack } from "../stack/synthesized";

/** What the hooks of a workload stack read from its configuration. */
export function declaredIn({ description, config }: SynthesizedStack): Declared {
  const definitions = valueAt(config, ["data", "external", BOOKKEEPING.preflight, "query", "definitions"]);
  const removed = (childOf(config, "removed") ?? []) as { from: string }[];
  return {
    stack: description,
    definitions: parseYaml(String(definitions), "the query") as Definition[],
    forgotten: new Set(removed.map(({ from }) => from)),
  };
}

/** For a hook that has a `ClusterEnvironment`. */
export function adminOf({ description }: SynthesizedStack): Promise<ClusterAdmin> {
  return readClusterAdmin(description, (process.env as unknown as ClusterEnvironment).DEVSPACE_CA_DATA);
}
