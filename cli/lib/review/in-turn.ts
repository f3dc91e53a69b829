import type { AppStack } from "../../../client/app/synthesized";
import { withPendingBindings } from "../../../core/contract/bindings";
import type { Report } from "../../../core/review/report";
import { reviewDeploy } from "./deploy-review";
import type { DigestedReport } from "./digest";

/**
 * Reviews stacks as one change: each as it will be once those before it are deployed, so that its digest holds then.
 * `earlier` are the reviews of stacks that come before them all.
 */
export async function reviewInTurn(
  stacks: readonly AppStack[],
  earlier: readonly DigestedReport[] = [],
): Promise<DigestedReport[]> {
  const reports = [...earlier];
  for (const stack of stacks) {
    const pending = findBrokenBindings(reports, stack.description.name);
    reports.push(await reviewDeploy({ ...stack, config: withPendingBindings(stack.config, pending) }));
  }
  return reports;
}

/** The names of a stack's bindings whose credentials these deploys change. */
export function findBrokenBindings(reports: readonly Report[], stack: string): string[] {
  const bindings = reports.flatMap(({ risks }) => risks.flatMap((risk) => risk.bindings ?? []));
  return bindings.filter((binding) => binding.stack === stack).map(({ name }) => name);
}
