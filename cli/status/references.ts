import { tenantAccess } from "../../client/api/access";
import { Kubectl } from "../../client/api/kubectl";
import { listTenantObjects } from "../../client/api/tenant-objects";
import { objectKey } from "../../core/contract/keys";
import { findReferentProblems } from "../../core/contract/referents";
import type { StackDescription } from "../../core/contract/stack-description";

/** An object that a stack refers to or binds, and that lacks what the stack needs of it. */
export interface BrokenReference {
  readonly key: string;
  readonly kind: string;
  readonly name: string;
  readonly message: string;
}

export async function findBrokenReferences(stack: StackDescription): Promise<BrokenReference[]> {
  const { referents, tenant } = stack;
  if (referents.length === 0) return [];
  const kinds = referents.map(({ kind }) => kind);
  const live = await listTenantObjects(new Kubectl(tenantAccess(stack)), tenant, kinds);
  const broken = referents.flatMap((referent) => {
    const { kind, name } = referent;
    const key = objectKey(kind, name);
    const [problem] = findReferentProblems(stack, referent, live);
    return problem === undefined ? [] : [{ key, kind, name, message: `${stack.name} refers to it, but ${problem}` }];
  });
  return [...new Map(broken.map((one) => [one.key, one])).values()];
}
