import type { TerraformStack } from "cdktf";
import type { TextRule } from "../../core/platform/schema/facts";
import type { Fields } from "../../core/basics/values";
import { Blocks } from "../terraform/blocks";
import { CARRIED_BY_THE_PROVIDER } from "../terraform/provider-limits";
import { interpolated, literal, quoted } from "../terraform/text";
import { appStateOf } from "../app-state";

/** For each variable, its rules by their patterns. */
type Declarations = Map<string, Map<string, TextRule>>;

const ID = "cdktf-devspace-secrets";

/** The secret variables of one stack. */
class SecretVariables extends Blocks {
  constructor(
    stack: TerraformStack,
    readonly declared: Declarations = new Map(),
  ) {
    super(stack, ID, () => ({
      variable: Object.fromEntries(
        [...declared].map(([name, rules]) => [name, variableBlock(name, [...rules.values()])]),
      ),
    }));
  }
}

/** Refuses an empty secret. CI passes an unset secret as empty text, for which a chart would generate a password. */
const NOT_EMPTY: TextRule = { forbidden: /^$/, problem: "is empty; set it" };

/** Declares a sensitive variable once, however many fields use it, and has Terraform check it against their rules. */
export function declareSecret(stack: TerraformStack, name: string, rules: readonly TextRule[] = []): void {
  const variables = seenInPeek(stack) ?? (variablesIn(stack) ?? new SecretVariables(stack)).declared;
  const known = variables.get(name) ?? new Map<string, TextRule>();
  variables.set(name, known);
  for (const rule of [NOT_EMPTY, CARRIED_BY_THE_PROVIDER, ...rules])
    if (rule.warning === undefined) known.set(rule.forbidden.source, rule);
}

export function declaresSecret(stack: TerraformStack, name: string): boolean {
  return [seenInPeek(stack), variablesIn(stack)?.declared].some((variables) => variables?.has(name));
}

function variablesIn(stack: TerraformStack): SecretVariables | undefined {
  return stack.node.tryFindChild(ID) as SecretVariables | undefined;
}

/** The secrets seen during `peek`. They are not declared, since the finished app may no longer use them. */
function seenInPeek(stack: TerraformStack): Declarations | undefined {
  const { reading } = appStateOf(stack);
  return reading.isPeek ? reading.once("secrets", stack, (): Declarations => new Map()) : undefined;
}

/** RE2 has no `\uXXXX`. */
export function inRe2({ source }: RegExp): string {
  return source.replace(/\\u([0-9a-f]{4})/g, "\\x{$1}");
}

function variableBlock(name: string, rules: readonly TextRule[]): Fields {
  return {
    type: "string",
    sensitive: true,
    nullable: false,
    description: `A secret. Set it as TF_VAR_${name}.`,
    validation: rules.map(({ forbidden, problem }) => ({
      condition: interpolated(`length(regexall(${quoted(inRe2(forbidden))}, var.${name})) == 0`),
      error_message: literal(`The value of ${name} ${problem}.`),
    })),
  };
}
