import type { Fields } from "../../core/basics/values";
import { instancesIn } from "../../core/terraform/state-file";
import type { SynthesizedStack } from "../app/synthesized";
import { pullState } from "./pull-state";

/** The attributes of each resource in the state, by address. */
export async function readStateResources(stack: SynthesizedStack): Promise<Map<string, Fields>> {
  return new Map(instancesIn(await pullState(stack)).map(({ address, attributes }) => [address, attributes]));
}
