import { BOOKKEEPING, PREFLIGHT } from "../../core/contract/addresses";
import type { Fields } from "../../core/basics/values";
import type { OwnersQuery } from "../../core/contract/owner-hooks";
import { checkLocals } from "../stack/protection";
import type { DevSpaceStack } from "../stack/stack";
import { FAIL_IF_REFUSED, failingWith, hookQuery } from "../terraform/hook";
import { proposalsOf } from "./proposals";

/**
 * The plan-time check against the live objects. It fails the plan if `judge` refuses a change. The check of owners reads
 * the same objects, so it does this work too, unless a token could put it off until the apply.
 */
export function preflightBlocks(stack: DevSpaceStack): Fields {
  const { proposals, hasTokens } = proposalsOf(stack);
  if (!hasTokens) {
    const query = { proposals } satisfies Partial<OwnersQuery>;
    return { data: { external: { [BOOKKEEPING.owners]: { query, lifecycle: failingWith("editRefusal") } } } };
  }
  const { caData, hasToken } = stack.tenantConnection;
  const preflight = { ...hookQuery("tenant/preflight", { caData, hasToken, proposals }), lifecycle: FAIL_IF_REFUSED };
  return { data: { external: { [BOOKKEEPING.preflight]: preflight } }, locals: checkLocals(PREFLIGHT) };
}
