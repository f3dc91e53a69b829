import { dirname, join } from "node:path";
import { interpolated, literal } from "./text";
import type { EnvironmentHooks, QueryHooks, QueryOf, ResultOf } from "../../core/contract/hooks";
import { isLongVariable, partsExpression } from "../../core/contract/long-variables";
import type { Fields } from "../../core/basics/values";

/** The command line of a program in hooks/. It is always the compiled file, since Terraform starts plain node. */
export function hookCommand(name: keyof QueryHooks | keyof EnvironmentHooks): string[] {
  const library = dirname(dirname(__dirname));
  const compiled = __filename.endsWith(".ts") ? join(library, "dist") : library;
  return ["node", literal(join(compiled, "hooks", `${name}.js`))];
}

/** The arguments of an `external` data source that asks a hook. */
export function hookQuery<Hook extends keyof QueryHooks>(
  hook: Hook,
  query: QueryOf<Hook>,
): { program: string[]; query: Record<string, string> } {
  return { program: hookCommand(hook), query: { ...query } };
}

/** The expression for one value of the result of the data source at `address`. */
export function hookResult<Hook extends keyof QueryHooks>(address: string, key: keyof ResultOf<Hook> & string): string {
  return `${address}.result.${key}`;
}

const REFUSAL = hookResult<"tenant/references">("self", "refusal");

/** The `lifecycle` of a data source that fails the plan with the `refusal` of its result, unless that is empty. */
export const FAIL_IF_REFUSED: Fields = {
  postcondition: [{ condition: interpolated(`${REFUSAL} == ""`), error_message: interpolated(REFUSAL) }],
};

/** A hook with its environment, for a provisioner or the provider to start. */
export interface HookCall {
  readonly command: readonly string[];
  readonly environment: Record<string, string>;
}

export function hookCall<Hook extends keyof EnvironmentHooks>(
  hook: Hook,
  environment: EnvironmentHooks[Hook],
): HookCall {
  return { command: hookCommand(hook), environment: { ...environment } };
}

/** The `provisioner` of a resource that runs a hook. Terraform insists on a command, which the hook ignores. */
export function provisionerOf(
  { command, environment }: HookCall,
  verb: string,
  when?: "destroy",
  onFailure?: "continue",
): Fields[] {
  const settings = { quiet: true, environment: environmentOf(environment), when, on_failure: onFailure };
  return [{ "local-exec": { interpreter: command, command: verb, ...settings } }];
}

/** Only Terraform knows how many parts a long variable has, so then the whole map becomes one expression. */
function environmentOf(templates: Record<string, string>): Fields | string {
  if (!Object.keys(templates).some(isLongVariable)) return templates;
  const maps = Object.entries(templates).map(([name, template]) => {
    // A heredoc takes a template as it is, while quotes would need escapes outside its interpolations only.
    const value = `chomp(<<TEXT\n${template}\nTEXT\n)`;
    return isLongVariable(name) ? partsExpression(name, value) : `{ ${name} = ${value} }`;
  });
  return interpolated(`merge(${maps.join(", ")})`);
}
