import path from "node:path";
import type { App } from "cdktf";
import { withCharts } from "../../cli/lib/review/charts";
import { digestReview } from "../../cli/lib/review/digest";
import { otherResources, planFromCode, plannedObjects } from "../../cli/lib/review/subjects";
import { readStack } from "../../client/app/synthesized";
import type { TenantStack } from "../../constructs";
import { mapValues } from "../../core/basics/values";
import { review } from "../../core/review/review";

/** The digest of a stack's first deploy, from its code alone, as for a cluster that does not exist yet. */
export function digestOfFirstDeploy(
  { node }: { node: TenantStack["node"] },
  variables: Record<string, string> = {},
  { key = "the tenant's uid", planned = {} } = {},
) {
  const app = node.root as App;
  app.synth();
  const stack = readStack(path.join(app.outdir, "stacks", node.id))!;
  const fromCode = planFromCode(stack);
  const plan = {
    ...fromCode,
    variables: mapValues(variables, (value) => ({ value })),
    resource_changes: fromCode.resource_changes!.map((one) =>
      one.type === "kubectl_manifest" ? one : { ...one, change: { ...one.change, ...planned } },
    ),
  };
  const objects = plannedObjects(stack, plan);
  const { subjects } = objects;
  const report = review(stack.description, subjects, { resources: otherResources(plan, objects) });
  return digestReview(withCharts(report, stack, plan, subjects), { stack, plan, subjects }, key);
}
