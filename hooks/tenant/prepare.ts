import type { Kubectl } from "../../client/api/kubectl";
import { type Facts, findCandidates, findRemovals } from "../../core/guard/facts";
import { restoreFinalizers, withdrawNudge } from "./finalizers";
import type { Report } from "./gone";

/** What the gate does for a tenant stack once the rules have passed, before the provider's first write. */
export async function prepare(kubectl: Kubectl, facts: Facts, report: Report): Promise<void> {
  for (const { live } of findCandidates(facts)) if (live) await withdrawNudge(kubectl, live);
  const doomed = findRemovals(facts).map(({ live }) => live);
  await restoreFinalizers(kubectl, facts.code.stack, doomed, report);
}
