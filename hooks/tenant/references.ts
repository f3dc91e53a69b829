import { tenantAccess } from "../../client/api/access";
import { Kubectl } from "../../client/api/kubectl";
import { listTenantObjects } from "../../client/api/tenant-objects";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { printable } from "../../client/process/terminal";
import { fromJson } from "../../core/contract/json";
import type { ReferencesQuery, ReferencesResult } from "../../core/contract/reference-hooks";
import { resolveReferents } from "../../core/contract/referents";
import { answerQuery, requireTokenInEnvironment } from "../lib/hook";

/** Reads the objects that a stack refers to. A missing object is a refusal, not a failure, so `destroy` still works. */
async function references(query: ReferencesQuery, { description: stack }: SynthesizedStack): Promise<ReferencesResult> {
  requireTokenInEnvironment(query.hasToken);
  const referents = fromJson(query.referents);
  const kinds = [...new Set(referents.map(({ kind }) => kind))];
  const live = await listTenantObjects(new Kubectl(tenantAccess(stack, query.caData)), stack.tenant, kinds);
  const result = resolveReferents(stack, referents, live);
  return { ...result, refusal: printable(result.refusal) };
}

answerQuery<"tenant/references">(references);
