import { allowDestroyLine } from "../contract/keys";
import type { StackDescription } from "../contract/stack-description";
import { holdsData } from "../platform/protection";
import type { Stray } from "../terraform/recorded";
import type { ObjectRisk } from "../review/report";

/**
 * Refuses to delete objects that a state taken over from HCL holds under old addresses, which the guard does not know.
 * That includes objects that the code now declares: the deploy would still delete them at the old address.
 */
export function strayRefusals(stack: StackDescription, strays: readonly Stray[]): ObjectRisk[] {
  return strays.flatMap(({ address, key, kind }): ObjectRisk[] => {
    const isDeclared = stack.objects.some((object) => object.key === key);
    const isProtected = stack.protect && holdsData(kind) && !stack.allowDestroy.includes(key);
    if (!isDeclared && !isProtected) return [];
    const message = [
      `would be deleted, since the state has it as ${address}, which has left the code`,
      ...(isDeclared ? [] : [`To delete it, give the stack ${allowDestroyLine([...stack.allowDestroy, key])}`]),
      `To keep it, run this in cdktf.out/stacks/${stack.name}: terraform state rm '${address}'`,
    ].join(". ");
    return [{ risk: "destroys", object: key, message, refused: true, key: isDeclared ? undefined : key }];
  });
}
