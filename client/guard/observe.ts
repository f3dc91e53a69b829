import type { Values } from "../../core/contract/guard-hooks";
import type { Facts } from "../../core/guard/facts";
import { destroyCode, readCode } from "../../core/terraform/code";
import { readRecorded } from "../../core/terraform/recorded";
import type { Kubectl } from "../api/kubectl";
import type { SynthesizedStack } from "../app/synthesized";
import { pullState } from "../terraform/pull-state";
import { listTenant, observeTenant } from "./tenant";

/**
 * Reads the code, the state and the live objects, and writes nothing. `values` are those that Terraform has computed
 * for the code, and `kubectl` leads to where the stack's objects are.
 */
export async function observe(
  stack: SynthesizedStack,
  kubectl: Kubectl,
  values: Values | "destroy",
  pulling = pullState(stack),
): Promise<Facts> {
  const { description, config } = stack;
  const inTenant = description.cluster === undefined;
  // The rules' model of the kinds is slow to load, so it loads while the state and the lists are on their way.
  const [stateFile, listing] = await Promise.all([
    pulling,
    inTenant ? listTenant(kubectl, description) : undefined,
    import("../../core/guard/rules.js"),
  ]);
  const code = values === "destroy" ? destroyCode(description) : readCode(description, config, values);
  const state = readRecorded(stateFile, description, config);
  if (listing) return { code, state, live: await observeTenant(stack, kubectl, { code, state }, listing) };
  const { observeCluster } = await import("./cluster.js");
  return { code, state, live: await observeCluster(stack, kubectl, { code, state }) };
}
