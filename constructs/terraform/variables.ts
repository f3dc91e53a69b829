import type { TerraformStack, TerraformVariable } from "cdktf";
import { appStateOf } from "../app-state";
import { declaresSecret } from "../stack/secret-variables";

export function readsSensitiveVariable(code: string, stack: TerraformStack): boolean {
  return [...code.matchAll(/\bvar\.([\w-]+)/g)].some(
    ([, name = ""]) => variablesOf(stack).get(name)?.sensitive === true || declaresSecret(stack, name),
  );
}

/** Whether an expression is a single variable that can arrive as text, as an untyped variable from `TF_VAR_` does. */
export function isTextVariable(code: string, stack: TerraformStack): boolean {
  const variable = code.startsWith("var.") ? variablesOf(stack).get(code.slice("var.".length)) : undefined;
  return variable !== undefined && variable.type !== "number" && variable.type !== "bool";
}

/** The variables that the user has declared in a stack, by name. */
function variablesOf(stack: TerraformStack): Map<string, TerraformVariable> {
  const { reading } = appStateOf(stack);
  return reading.once("variables", stack, () => {
    // Resolving a token can declare another variable.
    reading.noteToken();
    const variables = stack.node.findAll().filter((node) => isVariable(node));
    return new Map(variables.map((variable) => [nameOf(variable), variable]));
  });
}

/** A variable's name. It is read from a copy, since cdktf caches it and would ignore a later `overrideLogicalId`. */
function nameOf(variable: TerraformVariable): string {
  return (Object.create(variable) as TerraformVariable).friendlyUniqueId;
}

/** Recognises a variable by its shape, since in a CDK Terrain app the class comes from another package. */
function isVariable(node: object): node is TerraformVariable {
  return "stringValue" in node && "addValidation" in node;
}
