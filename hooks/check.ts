import { connectTo } from "../client/api/stack-objects";
import type { SynthesizedStack } from "../client/app/synthesized";
import { observe } from "../client/guard/observe";
import type { CheckQuery, CheckResult } from "../core/contract/guard-hooks";
import { fromJson } from "../core/contract/json";
import { answerQuery, requireTokenInEnvironment } from "./lib/hook";
import { requireSameCode } from "./lib/step";

/** The step of every plan: judges the change, and says what the apply must run. It writes nothing. */
async function check(query: CheckQuery, stack: SynthesizedStack): Promise<CheckResult> {
  requireTokenInEnvironment(query.hasToken);
  requireSameCode(query.code, stack);
  const kubectl = await connectTo(stack.description, query.caData);
  const facts = await observe(stack, kubectl, fromJson(query.values));
  const { answerCheck } = await import("./lib/check-result.js");
  return answerCheck(facts, query.isReviewed === "true");
}

answerQuery<"check">(check);
