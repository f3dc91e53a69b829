import type { Plan } from "../../../core/terraform/plan-json";
import { childOf, type Fields, valueAt } from "../../../core/basics/values";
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

/** The exemptions of a first deploy, from the code alone. */
export function listNewExemptions(config: Fields): ExemptionChange[] {
  const declared = valueAt(config, ["resource", "terraform_data", BOOKKEEPING.exemption, "for_each"]) ?? {};
  const unescape = (text: string): string => text.replace(/([$%])\1\{/g, "$1{");
  return Object.values(declared as Record<string, Exemption>).map(({ object, policy, reason }) => ({
    object: unescape(object),
    policy,
    reason: unescape(reason),
    action: "create",
  }));
}
