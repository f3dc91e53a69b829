import { Construct } from "constructs";
import { z } from "zod";
import { checkFacts } from "../platform/check/facts";
import { withoutRepeats } from "../platform/check/spec";
import { checkTypes } from "../platform/check/types";
import { DEFAULT_PLATFORM } from "../platform/releases";
import { type TextRule, withFacts } from "../platform/schema/facts";
import { fieldOf } from "../platform/schema/field";
import { text } from "../platform/schema/types";
import { UserError } from "../platform/user-error";
import { formatPath } from "../platform/values";
import { quote } from "../platform/wording";
import { Secret } from "./secret";

/** Text that is needed before Terraform runs, and so cannot be a token. */
export function setting(...rules: TextRule[]): z.ZodString {
  return text(
    { forbidden: /^$/, problem: "is empty; give it a value" },
    {
      forbidden: /\$\{TfToken\[/,
      problem: "is a token, but this is needed before Terraform runs; write the value itself",
    },
    ...rules,
  );
}

export function url(scheme: "https" | "https?"): z.ZodString {
  const forbidden = new RegExp(`^(?!${scheme}://[^\\s/@]+(/\\S*)?$)`);
  return setting({ forbidden, problem: "is not a URL; write it like https://example.com" });
}

/** An instance of a class, which zod is not to look into. */
export function instance<T>(isInstance: (value: unknown) => boolean, remedy: string): z.ZodType<T, T> {
  return withFacts(z.custom<T>(isInstance, remedy), { type: "free", secret: "always" });
}

export const secretVariable = instance<Secret>(
  (value) => value instanceof Secret && value.variable !== undefined,
  'is not a variable; pass Secret.variable("name")',
);

/** Refuses props that are not a spec, with the same wording as one. JavaScript users have no compiler to do it. */
export function checkProps(owner: string, schema: z.ZodType, props: unknown): void {
  const problems = withoutRepeats([
    ...checkTypes(schema, props, DEFAULT_PLATFORM),
    ...checkFacts(fieldOf(schema), props, DEFAULT_PLATFORM),
  ]);
  if (problems.length === 0) return;
  throw new UserError(
    problems.map(({ path, message }) => `[${owner}] ${formatPath(path) || "props"}: ${message}`).join("\n"),
  );
}

/** Refuses a constructor's arguments where the `constructs` package would fail with a stack trace. */
export function checkArguments(kind: string, scope: unknown, id: unknown, props: unknown): void {
  if (!Construct.isConstruct(scope) || typeof id !== "string" || id === "" || typeof props !== "object" || !props) {
    const owner = Construct.isConstruct(scope) ? `[${scope.node.path}] ` : "";
    throw new UserError(`${owner}a ${kind} has the wrong arguments; pass a stack, an id such as "app-db", and props`);
  }
  if (!scope.node.tryFindChild(id)) return;
  const remedy = `give this ${kind} another id, and if it is to keep the name, the prop name: ${quote(id)}`;
  throw new UserError(`[${scope.node.path}] ${quote(id)} is already the id of another construct; ${remedy}`);
}
