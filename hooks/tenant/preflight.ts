import type { PreflightQuery, Verdict } from "../../core/contract/tenant-hooks";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { checkEdits } from "../../client/api/edit-check";
import { answerQuery, requireTokenInEnvironment } from "../lib/hook";

/** Checks the edits of a stack whose specs have tokens, once Terraform knows their values. */
async function preflight(query: PreflightQuery, { description }: SynthesizedStack): Promise<Verdict> {
  requireTokenInEnvironment(query.hasToken);
  const { refusal } = await checkEdits(description, query.caData, query.proposals);
  return { refusal };
}

answerQuery<"tenant/preflight">(preflight);
