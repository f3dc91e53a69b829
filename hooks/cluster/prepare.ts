import type { Kubectl } from "../../client/api/kubectl";
import { type Facts, findWrites } from "../../core/guard/facts";
import { CRD } from "../../core/kubernetes/built-in-kinds";
import { definitionName } from "../../core/kubernetes/definition";
import { handOverFields } from "./handover";
import { retireDroppedVersions } from "./migrate";

/** What the gate does for a workload stack once the rules have passed, before the provider's first write. */
export async function prepare(kubectl: Kubectl, facts: Facts, report: (line: string) => void): Promise<Facts> {
  for (const write of findWrites(facts)) await handOverFields(kubectl, write);
  for (const declared of facts.code.stack.definitions) {
    const live = facts.live.objects.get(`${CRD}/${definitionName(declared)}`);
    if (live) await retireDroppedVersions(kubectl, live, declared, report);
  }
  return facts;
}
