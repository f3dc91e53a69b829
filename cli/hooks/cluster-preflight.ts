import type { ClusterPreflightQuery } from "../../platform/workload/hooks";
import { refusalLines } from "../../platform/workload/refusals";
import { workloadRefusals } from "../cluster/workload-refusals";
import { printable } from "../terminal";
import { answerQuery, currentSynthesizedStack } from "./hook";

/** Compares a workload stack with what is live in its cluster. The result says why the plan must fail, or is empty. */
async function preflight({ caData }: ClusterPreflightQuery): Promise<{ refusal: string }> {
  const stack = currentSynthesizedStack();
  const refusals = refusalLines(await workloadRefusals(stack, caData), stack.description.allowDestroy);
  // Terraform does not wrap an indented line, so these can be copied.
  const lines = [`This change cannot be made in the cluster ${stack.description.cluster ?? ""}:`, ...refusals];
  return { refusal: refusals.length > 0 ? printable(lines.join("\n  ")) : "" };
}

answerQuery(preflight);
