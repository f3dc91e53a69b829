import { objectKey } from "../../core/contract/keys";
import type { Referent } from "../../core/contract/reference-hooks";
import { listNames } from "../../core/platform/outputs/mentions";
import { tenantStacksOf } from "./app-checks";
import type { DeclaredStack } from "./declared";

/** What `status` looks for beside the stack's own objects. */
export function describeReferents(stack: DeclaredStack): Referent[] {
  const borrowed = tenantStacksOf(stack)
    .flatMap((other) => (other === stack ? [] : [...other.referents]))
    .filter((referent) => hasAddressOf(stack, referent));
  const referents = [...new Set([...stack.referents, ...borrowed])];
  const own = new Set(referents.length > 0 ? stack.objects.map(({ key }) => key) : []);
  return referents
    .filter(({ kind, name }) => !own.has(objectKey(kind, name)))
    .map(({ kind, name, outputs, login }) => ({ kind, name, outputs, login }));
}

/** A reference's host is plain text, so nothing else shows that a stack uses a reference of another stack. */
function hasAddressOf({ objects, tenant, platform }: DeclaredStack, { kind, name }: Referent): boolean {
  const { inCluster } = listNames({ apiVersion: "", kind, metadata: { name } }, tenant, platform);
  return objects.some(({ rendered }) => inCluster.some((host) => rendered.body.yamlBody.includes(`${host}.svc`)));
}
