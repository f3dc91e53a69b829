import { terraformVariable } from "../client/api/access";
import { restoreFinalizers } from "../client/api/finalizers";
import { connectTo } from "../client/api/stack-objects";
import type { SynthesizedStack } from "../client/app/synthesized";
import { observe } from "../client/guard/observe";
import { printProgress } from "../client/process/terminal";
import type { SentinelEnvironment } from "../core/contract/guard-hooks";
import { CA_VARIABLE } from "../core/contract/stack-description";
import { findRemovals } from "../core/guard/facts";
import { judge } from "../core/guard/rules";
import { runWithEnvironment } from "./lib/hook";
import { withSecretsMasked } from "./lib/masked";
import { requireSameCode, stopIfRefused } from "./lib/step";
import { takeLastBackups } from "./tenant/last-backups";

/** The gate of a destroy, in which Terraform reads no data source. */
async function sentinel(environment: SentinelEnvironment, stack: SynthesizedStack): Promise<void> {
  const { description } = stack;
  requireSameCode(environment.DEVSPACE_CODE, stack);
  const kubectl = await connectTo(
    description,
    terraformVariable(CA_VARIABLE) ?? (environment.DEVSPACE_CA_DATA || undefined),
  );
  const facts = await observe(stack, kubectl, "destroy");
  stopIfRefused(judge(facts), stack);
  if (description.cluster !== undefined) return;
  await takeLastBackups(kubectl, facts, printProgress);
  // What is still in the code has a provisioner of its own for this.
  const declared = new Set(description.objects.map(({ key }) => key));
  const undeclared = findRemovals(facts).flatMap(({ held, live }) => (declared.has(held.key) ? [] : [live]));
  await withSecretsMasked(stack, facts.live.objects, printProgress, (report) =>
    restoreFinalizers(kubectl, description, undeclared, report),
  );
}

runWithEnvironment<"sentinel">(sentinel);
