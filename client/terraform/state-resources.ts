import type { Fields } from "../../core/basics/values";
import { instancesIn } from "../../core/terraform/state-file";
import type { SynthesizedStack } from "../app/synthesized";
import { useParentEngine } from "./parent-engine";
import { pullState } from "./pull-state";

/** For the hook of a data source: the attributes of each resource in the state that has one instance, by address. */
export async function readStateResources(stack: SynthesizedStack): Promise<Map<string, Fields>> {
  useParentEngine();
  const instances = instancesIn(await pullState(stack));
  return new Map(
    instances.flatMap(({ address, index, attributes }) => (index === undefined ? [[address, attributes]] : [])),
  );
}
