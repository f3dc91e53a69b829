import { Construct } from "constructs";
import { z } from "zod";
import { checkFacts } from "../core/platform/check/facts";
import { withoutRepeats } from "../core/platform/check/spec";
import { checkTypes } from "../core/platform/check/types";
import { DEFAULT_PLATFORM } from "../core/platform/releases";
import { type TextRule, withFacts } from "../core/platform/schema/facts";
import { fieldOf } from "../core/platform/schema/field";
import { text } from "../core/platform/schema/types";
import { UserError } from "../core/basics/user-error";
import { formatPath } from "../core/basics/values";
import { quote } from "../core/basics/wording";
import { Secret } from "./secret";
import { printUncaughtMistakesPlainly } from "./plain-errors";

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
  const forbidden = new RegExp(`^(?!${scheme}://[^\\s/]+(/\\S*)?$)`);
  // An @ is harmless only in the path of a URL whose host and port are well formed.
  const withUser = {
    forbidden: /^(?!\w+:\/\/(\[[^\]]*\]|[^\s/:@]+)(:\d+)?\/)[^]*@/,
    problem: "has a user or a password, which would reach cdktf.out; remove it",
  };
  return setting(withUser, { forbidden, problem: "is not a URL; write it like https://example.com" });
}

/** The schema of a class instance, whose contents zod must not check. */
export function instance<T>(isInstance: (value: unknown) => boolean, remedy: string): z.ZodType<T, T> {
  return withFacts(z.custom<T>(isInstance, remedy), { type: "free", secret: "always" });
}

export const secretVariable = instance<Secret>(
  (value) => value instanceof Secret && value.variable !== undefined,
  'is not a variable; pass Secret.variable("name")',
);

/**
 * Checks props that are not a spec, with the same messages as for a spec. JavaScript users have no compiler to do it.
 */
export function checkProps(owner: string, schema: z.ZodType, props: unknown): void {
  printUncaughtMistakesPlainly();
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
  printUncaughtMistakesPlainly();
  if (!Construct.isConstruct(scope) || typeof id !== "string" || id === "" || typeof props !== "object" || !props) {
    const owner = Construct.isConstruct(scope) ? `[${scope.node.path}] ` : "";
    throw new UserError(`${owner}a ${kind} has the wrong arguments; pass a stack, an id such as "app-db", and props`);
  }
  if (!scope.node.tryFindChild(id)) return;
  const remedy = `give this ${kind} another id, and to keep the object's name, add the prop name: ${quote(id)}`;
  throw new UserError(`[${scope.node.path}] ${quote(id)} is already the id of another construct; ${remedy}`);
}
