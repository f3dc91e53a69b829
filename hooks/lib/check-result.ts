import { printable } from "../../client/process/terminal";
import { UserError } from "../../core/basics/user-error";
import { valueAt } from "../../core/basics/values";
import { revisionIn } from "../../core/contract/annotations";
import type { CheckResult } from "../../core/contract/guard-hooks";
import { toJson } from "../../core/contract/json";
import type { Memory } from "../../core/contract/memory";
import { type Facts, findCandidates } from "../../core/guard/facts";
import { printRefusals, printRisks } from "../../core/guard/printer";
import { judge } from "../../core/guard/rules";
import { carryMemory, findDueSteps, reachVerdict } from "../../core/guard/verdict";
import { findPlanRisks } from "../../core/review/plan-risks";
import { destroyCode } from "../../core/terraform/code";
import { deployedManifest } from "../../core/terraform/manifest";
import { installationOf } from "../../core/workload/preflight/installation";

/** What the check tells Terraform. If `isReviewed`, a command reads the verdict, and shows and refuses by itself. */
export function answerCheck(facts: Facts, isReviewed: boolean): CheckResult {
  const { code, state } = facts;
  const { allowDestroy, hookedReleases } = code.stack;
  const verdict = reachVerdict(facts);
  const refusal = isReviewed ? "" : printable(printRefusals(allowDestroy, verdict.findings));
  // A destroy or a refresh goes on after a failed condition, and would sign another project's state.
  if (refusal && verdict.findings.some((finding) => finding.code === "other-project")) throw new UserError(refusal);
  const risks = isReviewed || refusal ? "" : printable(printRisks(findPlanRisks(facts, verdict)));
  const ofDestroy = isReviewed || state.hasSentinel ? [] : judge({ ...facts, code: destroyCode(code.stack) });
  const candidates = findCandidates(facts);
  return {
    ...{ refusal, isRefused: refusal && "true", risks, hasRisks: risks && "true" },
    destroyRefusal: printable(printRefusals(allowDestroy, ofDestroy)),
    due: toJson<string[]>(findDueSteps(facts, verdict)),
    revisions: toJson(findRecordedRevisions(facts)),
    memory: toJson<Memory>(carryMemory(facts, verdict)),
    verdict: isReviewed ? JSON.stringify(verdict) : "",
    replaced: toJson<string[]>(findReplaced(facts)),
    installations: toJson(
      Object.fromEntries(hookedReleases.map((name) => [name, installationOf(name, candidates, state.resources)])),
    ),
  };
}

function findRecordedRevisions(facts: Facts): Record<string, string> {
  return Object.fromEntries(
    findCandidates(facts).flatMap(({ object, held }) => {
      if (object.body !== undefined || !held) return [];
      const { body } = deployedManifest(held.address, held.attributes);
      return [[object.key, revisionIn(valueAt(body, ["metadata", "annotations"])) ?? ""]];
    }),
  );
}

/** An object stays listed until its next change, since turning `force_new` off would be a change by itself. */
function findReplaced(facts: Facts): string[] {
  const now = facts.live.cluster?.obstacles.filter((one) => "needsReplacement" in one).map(({ write }) => write) ?? [];
  const earlier = findCandidates(facts).filter(
    ({ object, held }) => held?.attributes.force_new === true && held.attributes.yaml_body === object.body,
  );
  return [...now, ...earlier].map(({ object }) => object.key);
}
