import { readStackObjects } from "../../../client/api/stack-objects";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { pullState } from "../../../client/terraform/pull-state";
import { UserError } from "../../../core/basics/user-error";
import { listOf } from "../../../core/basics/wording";
import { adoptLine } from "../../../core/contract/keys";
import { ownerLines } from "../../../core/guard/owner-lines";
import { readOwnerVerdict } from "../review/owners";

/** Throws a clear error if the ownership check failed a destroy plan. Terraform gives that reason only as a warning. */
export async function refuseDestroyIfNotOwned(stack: SynthesizedStack): Promise<void> {
  const { description } = stack;
  const verdict = await readOwnerVerdict(stack, pullState(stack), readStackObjects(description, description.objects));
  const refused = `the destroy of ${description.name} is refused, and nothing was written to it`;
  if (verdict.refusals.length > 0) {
    throw new UserError([`${refused}.`, ...ownerLines({ ...verdict, forgotten: [] })].join("\n"));
  }
  if (verdict.adopted.length === 0) return;
  const line = adoptLine([...description.ownership.adopt, ...verdict.adopted]);
  throw new UserError(
    `${refused}: the stack did not create ${listOf(verdict.adopted, "and")}, but adopted what was there. To delete that too, give the stack ${line}`,
  );
}
