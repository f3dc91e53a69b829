import type { TerraformStack } from "cdktf";
import type { TextRule } from "../../platform/schema/facts";
import type { Fields } from "../../platform/values";
import { Blocks } from "../terraform/blocks";
import { CARRIED_BY_THE_PROVIDER } from "../terraform/provider-limits";
import { interpolated, literal, quoted } from "../terraform/text";

/** For each stack and variable, its rules by their patterns. */
const declared = new WeakMap<TerraformStack, Map<string, Map<string, TextRule>>>();

/** An unset secret of a CI system arrives as empty text, which a chart takes as a wish for a generated password. */
const NOT_EMPTY: TextRule = { forbidden: /^$/, problem: "is empty; set it" };

/** Declares a sensitive variable once, however many fields use it, and has Terraform check it against their rules. */
export function declareSecret(stack: TerraformStack, name: string, rules: readonly TextRule[] = []): void {
  let variables = declared.get(stack);
  if (!variables) {
    const all = (variables = new Map<string, Map<string, TextRule>>());
    declared.set(stack, all);
    new Blocks(stack, "cdktf-devspace-secrets", () => ({
      variable: Object.fromEntries(
        [...all].map(([variable, known]) => [variable, variableBlock(variable, [...known.values()])]),
      ),
    }));
  }
  const known = variables.get(name) ?? new Map<string, TextRule>();
  variables.set(name, known);
  for (const rule of [NOT_EMPTY, CARRIED_BY_THE_PROVIDER, ...rules])
    if (rule.warning === undefined) known.set(rule.forbidden.source, rule);
}

export function declaresSecret(stack: TerraformStack, name: string): boolean {
  return declared.get(stack)?.has(name) ?? false;
}

function variableBlock(name: string, rules: readonly TextRule[]): Fields {
  return {
    type: "string",
    sensitive: true,
    nullable: false,
    description: `A secret. Set it as TF_VAR_${name}.`,
    validation: rules.map(({ forbidden, problem }) => ({
      condition: interpolated(`length(regexall(${quoted(forbidden.source)}, var.${name})) == 0`),
      error_message: literal(`The value of ${name} ${problem}.`),
    })),
  };
}
