import type { StackDescription } from "../../core/contract/stack-description";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { UserError } from "../../core/basics/user-error";
import { tenantAccess } from "./access";
import { Kubectl } from "./kubectl";

/**
 * The key of a stack's digests: the uid of the tenant's namespace. It is random, it exists before the first deploy, and
 * every role of the tenant can read it, but nobody else.
 */
export async function readDigestKey(stack: StackDescription): Promise<string> {
  const path = `/apis/core.cozystack.io/v1alpha1/tenantnamespaces/${stack.tenant}`;
  const { uid } = (await new Kubectl(tenantAccess(stack)).get<LiveObject>(path)).metadata;
  if (uid) return uid;
  throw new UserError(`the API gives no uid for ${stack.tenant}, which a digest needs; tell the cloud's operator`);
}
