import { type Fields, valueAt } from "../../../core/basics/values";
import { PLAN_CHECKS, PREFLIGHT } from "../../../core/contract/addresses";
import type { Evidence } from "../../../core/guard/edits";
import { readTemplate } from "../../../core/terraform/template";
import { parseBodyJson } from "../../../core/yaml/body-json";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { type Plan, typedVariablesOf } from "../../../core/terraform/plan-json";

const PROPOSALS = ["query", "proposals"];

/** The template of the proposals, from the check that judges them. */
export function proposalsIn(config: Fields): string | undefined {
  return PLAN_CHECKS.map((address) => valueAt(config, [...address.split("."), ...PROPOSALS])).find(
    (template) => typeof template === "string",
  );
}

/** The input of a tenant stack's plan-time check, whether or not `plan` has run that check. */
export function evidenceOf(stack: SynthesizedStack, plan: Plan, live: Evidence["live"]): Evidence | undefined {
  const template = proposalsIn(stack.config);
  if (template === undefined) return undefined;
  const isPreflight = ({ address }: { readonly address: string }): boolean => address === PREFLIGHT;
  const postponed = plan.resource_changes?.find(isPreflight)?.change.after;
  const known = valueAt(
    postponed ?? plan.prior_state?.values?.root_module?.resources?.find(isPreflight)?.values,
    PROPOSALS,
  );
  const proposals =
    typeof known === "string"
      ? parseBodyJson(known)
      : readTemplate(template, PREFLIGHT, typedVariablesOf(plan, stack.config));
  return { objects: stack.description.objects, proposals: proposals as Evidence["proposals"], live };
}
