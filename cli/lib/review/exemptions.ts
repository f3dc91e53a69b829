import type { Plan } from "../../../core/terraform/plan-json";
import { childOf } from "../../../core/basics/values";
import { BOOKKEEPING } from "../../../core/contract/addresses";
import type { Exemption } from "../../../core/contract/exemption";
import type { ExemptionChange } from "../../../core/review/report";

/** The exemptions from policies that a plan adds, rewords or ends. */
export function exemptionChanges({ resource_changes = [] }: Plan): ExemptionChange[] {
  return resource_changes
    .filter(({ type, name }) => type === "terraform_data" && name === BOOKKEEPING.exemption)
    .flatMap(({ change }): ExemptionChange[] => {
      const [before, after] = [change.before, change.after].map(
        (one) => childOf(one, "input") as Exemption | undefined,
      );
      if (before && !after) return [{ ...before, action: "destroy" }];
      return after && after.reason !== before?.reason ? [{ ...after, action: before ? "update" : "create" }] : [];
    });
}
