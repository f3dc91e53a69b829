import { childOf } from "../../core/basics/values";
import { didYouMean, quote } from "../../core/basics/wording";
import { isBindingPending } from "../../core/contract/bindings";
import type { TenantSecretQuery, TenantSecretResult } from "../../core/contract/cluster-hooks";
import { emptyValuesMessage, isUnfilled, whatFills } from "../../core/platform/outputs/secret-values";
import { MARKS } from "../../core/basics/placeholders";
import { tenantAccess } from "../../client/api/access";
import { Kubectl } from "../../client/api/kubectl";
import { readTenantSecret } from "../../client/api/tenant-secrets";
import { printable } from "../../client/process/terminal";
import { answerQuery } from "../lib/hook";
import type { SynthesizedStack } from "../../client/app/synthesized";

/**
 * Reads one value of a tenant's Secret at plan time, for a workload stack to copy into its cluster. A missing value is
 * a refusal, not a failure, so `destroy` still works.
 */
async function tenantSecret(
  { caData, name, key }: TenantSecretQuery,
  { description: stack, config }: SynthesizedStack,
): Promise<TenantSecretResult> {
  if (isBindingPending(config, `${name}/${key}`)) return { value: MARKS.unknown, refusal: "" };
  const data = await readTenantSecret(new Kubectl(tenantAccess(stack, caData)), stack.tenant, name);
  if (!data) {
    return refused(
      `the Secret ${name} does not exist yet in ${stack.tenant}, or your role may not read it. First deploy the stack that declares its object. After that, ${whatFills(name)}`,
    );
  }
  const value = childOf(data, key);
  if (typeof value !== "string") {
    return refused(
      `the Secret ${name} has no key ${quote(key)}; deploy the stack that adds it first, or else ${didYouMean(key, Object.keys(data))}`,
    );
  }
  return isUnfilled(key, value) ? refused(emptyValuesMessage(name, [key])) : { value, refusal: "" };
}

function refused(reason: string): TenantSecretResult {
  return { value: MARKS.unknown, refusal: printable(reason) };
}

answerQuery<"tenant/tenant-secret">(tenantSecret);
