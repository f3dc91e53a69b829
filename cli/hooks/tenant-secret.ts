import { UserError } from "../../platform/user-error";
import { childOf } from "../../platform/values";
import { didYouMean, quote } from "../../platform/wording";
import type { TenantSecretQuery } from "../../platform/workload/hooks";
import { tenantAccess } from "../cluster/access";
import { Kubectl } from "../cluster/kubectl";
import { readTenantSecret } from "../cluster/managed-cluster";
import { answerQuery, currentStack } from "./hook";

/** Reads one value of a tenant's Secret at plan time, for a workload stack to copy into its cluster. */
async function tenantSecret({ caData, name, key }: TenantSecretQuery): Promise<{ value: string }> {
  const stack = currentStack();
  const data = await readTenantSecret(new Kubectl(tenantAccess(stack, caData)), stack.tenant, name);
  if (!data) {
    throw new UserError(
      `the Secret ${name} does not exist yet in ${stack.tenant}, or your role may not read it; deploy the stack that declares its object first`,
    );
  }
  const value = childOf(data, key);
  if (typeof value === "string") return { value: Buffer.from(value, "base64").toString() };
  throw new UserError(
    `the Secret ${name} has no key ${quote(key)}; deploy the stack that adds it first, or else ${didYouMean(key, Object.keys(data))}`,
  );
}

answerQuery(tenantSecret);
