import { UserError } from "../../../core/basics/user-error";
import { countOf, listOf } from "../../../core/basics/wording";
import { isSameOwner } from "../../../core/contract/owner";
import { changesAnything } from "../../../core/review/digest";
import type { AppStack } from "../../../client/app/synthesized";
import { initialize } from "../../../client/terraform/initialize";
import { readState } from "../../../client/terraform/plan";
import { resourcesIn } from "../../../core/terraform/plan-json";
import { findClusterAbsence } from "../review/deploy-review";
import { reviewInTurn } from "../review/in-turn";
import { planWithTerraform } from "../review/judged-plan";
import { notAsReviewed, refused, reviewDestroy } from "./refusals";
import type { Transcript } from "./transcript";

// Checks that cover all stacks before the first stack is written to, so that a refusal leaves nothing half done.

/**
 * The digest that each stack's plan must have. Every given digest must match a stack, and every change needs a digest.
 */
export async function expectedDigests(
  stacks: readonly AppStack[],
  given: ReadonlySet<string>,
  transcript: Transcript,
): Promise<Map<AppStack, string | undefined>> {
  if (given.size > stacks.length) {
    const counts = `${countOf(given.size, "digest")} for ${countOf(stacks.length, "stack")}`;
    throw new UserError(`--expect got ${counts}; give one for each stack that changes`);
  }
  if (stacks.length === 1) return new Map(stacks.map((stack) => [stack, [...given][0]]));

  const reports = await reviewInTurn(stacks);
  const digests = reports.map(({ digest }) => digest);
  const unexpected = reports.find((report) => !given.has(report.digest) && changesAnything(report));
  const unused = [...given].filter((digest) => !digests.includes(digest));
  if (unexpected) {
    transcript.showReview(unexpected);
    throw notAsReviewed(unexpected, [...given]);
  }
  if (unused.length > 0) {
    throw new UserError(
      `no stack's change has the digest ${listOf(unused, "or")}, so nothing was written; run \`diff\` again, and review what it prints`,
    );
  }
  return new Map(stacks.map((stack, index) => [stack, digests[index]]));
}

/**
 * Refuses to destroy a stack that a deployed stack depends on, or to start if a later stack's destroy would be refused.
 */
export async function checkDestroyable(
  stacks: readonly AppStack[],
  app: readonly AppStack[],
  transcript: Transcript,
): Promise<void> {
  for (const other of app.filter((stack) => !stacks.includes(stack))) {
    const base = stacks.find(({ description }) => other.dependencies.includes(description.name));
    if (!base || (await findClusterAbsence(other)) || !(await isDeployed(other))) continue;
    const [dependent, name] = [other.description.name, base.description.name];
    throw new UserError(`${dependent} depends on ${name} and is still deployed; run \`destroy ${dependent} ${name}\``);
  }
  for (const [index, stack] of stacks.entries()) {
    if (index === 0 || (await findClusterAbsence(stack))) continue;
    const judged = await planWithTerraform(await initialize(stack), { destroy: true });
    // By this stack's turn, the objects of the earlier ones are gone.
    const gone = stacks.slice(0, index).map(({ description }) => description.ownership.owner);
    const findings = judged.verdict.findings.filter(
      ({ owner }) => !gone.some((one) => owner && isSameOwner(one, owner)),
    );
    const { report } = await reviewDestroy({ ...judged, verdict: { ...judged.verdict, findings } });
    if (!report.refused) continue;
    transcript.showReview(report);
    throw refused("destroy", report);
  }
}

async function isDeployed(stack: AppStack): Promise<boolean> {
  return resourcesIn(await readState(await initialize(stack))).some(({ mode }) => mode === "managed");
}
