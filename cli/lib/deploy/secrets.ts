import { childOf, type Fields, forEachLeaf, valueAt } from "../../../core/basics/values";
import { MANIFEST_TYPE } from "../../../core/contract/addresses";
import { secretsOf } from "../../../core/secrets/masking";
import type { Subject } from "../../../core/terraform/subject";
import { terraformVariable } from "../../../client/api/access";
import type { SynthesizedStack } from "../../../client/app/synthesized";
import { type Plan, resourcesIn, type StateModule, variablesOf } from "../../../core/terraform/plan-json";

/** Every secret that is known before the apply: of the variables, the objects and the other resources. */
export function knownSecrets(stack: SynthesizedStack, plan: Plan, subjects: readonly Subject[]): string[] {
  const variables = sensitiveVariables(stack, variablesOf(plan));
  return [
    ...variables,
    ...secretsOf(subjects, stack.description.platform, variables),
    ...sensitiveAttributes(plan.prior_state?.values?.root_module),
  ];
}

/** The values of the stack's sensitive variables, from the plan if there is one, or else from the environment. */
export function sensitiveVariables({ config }: SynthesizedStack, planned?: Fields): string[] {
  return Object.entries((config.variable ?? {}) as Fields)
    .filter(([, block]) => childOf(block, "sensitive") === true)
    .flatMap(([name]) => textsIn(childOf(planned, name) ?? terraformVariable(name)));
}

/** What a state marks as sensitive in resources other than objects, such as a `random_password`. */
export function sensitiveAttributes(state: StateModule | undefined): string[] {
  const found: string[] = [];
  for (const { type, values, sensitive_values: marks } of resourcesIn(state)) {
    if (type === MANIFEST_TYPE) continue;
    forEachLeaf(marks, (mark, path) => mark === true && found.push(...textsIn(valueAt(values, path))));
  }
  return found;
}

function textsIn(value: unknown): string[] {
  const texts: string[] = [];
  forEachLeaf(value, (leaf) => (typeof leaf === "string" || typeof leaf === "number") && texts.push(String(leaf)));
  return texts;
}
