import { DefaultTokenResolver, type IResolvable, StringConcat, type TerraformStack, Tokenization } from "cdktf";
import { isFields, isList, mapValues, withoutUnset } from "../../core/basics/values";
import { Secret } from "../secret";
import { Concatenation, Expression } from "./expression";
import { capture, Tokens, Unsendable } from "./tokens";
import { appStateOf } from "../app-state";
import { readsSensitiveVariable } from "./variables";

/** A copy of captured props with each token replaced by its value, or else by a Terraform expression. */
export function settle(value: unknown, stack: TerraformStack): unknown {
  if (isList(value)) return value.map((item) => settle(item, stack)).filter((item) => item !== undefined);
  if (isFields(value)) return withoutUnset(mapValues(value, (child) => settle(child, stack)));
  if (!(value instanceof Tokens)) return value;
  const parts = value.parts.map((part) => (typeof part === "string" ? part : settleToken(part, stack)));
  return parts.length === 1 ? parts[0] : concatenate(parts);
}

function concatenate(parts: readonly unknown[]): unknown {
  const flat = parts.flatMap<unknown>((part) => (part instanceof Concatenation ? part.parts : [part]));
  const pieces = flat.map((part) => (typeof part === "number" || typeof part === "boolean" ? String(part) : part));
  if (pieces.every((piece) => typeof piece === "string")) return pieces.join("");
  if (pieces.every((piece) => typeof piece === "string" || piece instanceof Expression))
    return new Concatenation(pieces);
  return new Unsendable("has a token inside text that gives neither text nor a number; pass that token by itself");
}

function settleToken(token: IResolvable, stack: TerraformStack): unknown {
  if (token instanceof Secret) return settleSecret(token, stack);
  appStateOf(stack).reading.noteToken();
  const produced = resolveOnce(token, stack);
  // What a Lazy produces is the user's data, even where it looks like an expression.
  if (isLazy(token) || typeof produced !== "string" || !/^\$\{(?!TfToken).*\}$/s.test(produced)) {
    return settle(capture(produced), stack);
  }
  const code = `"${String(resolveFully(produced, stack))}"`.replace(/^"\$\{([\w.-]+)\}"$/, "$1");
  return new Expression(code, readsSensitiveVariable(code, stack));
}

function settleSecret(secret: Secret, stack: TerraformStack): unknown {
  if (secret.variable !== undefined) {
    resolveOnce(secret, stack);
    return new Expression(`var.${secret.variable}`, true, secret.variable);
  }
  const value = settle(capture(resolveOnce(secret, stack)), stack);
  if (value instanceof Expression) return new Expression(value.code, true);
  if (value instanceof Concatenation) {
    return new Concatenation(
      value.parts.map((part) => (typeof part === "string" ? part : new Expression(part.code, true))),
    );
  }
  return new Unsendable(
    "is a Secret whose value is known at synth, and so would be written to cdktf.out; use Secret.variable",
  );
}

function resolveFully(value: unknown, stack: TerraformStack): unknown {
  // `preparing` lets a reference to another stack create the output and the remote state that it needs.
  return Tokenization.resolve(value, {
    scope: stack,
    resolver: new DefaultTokenResolver(new StringConcat()),
    preparing: true,
  });
}

/** What the token itself returns, before cdktf reads that as a template. */
function resolveOnce(token: IResolvable, stack: TerraformStack): unknown {
  let produced: unknown;
  const probe: IResolvable = { creationStack: [], resolve: (context) => void (produced = token.resolve(context)) };
  resolveFully(probe, stack);
  return produced;
}

/** Recognises a `Lazy` by its shape, since in a CDK Terrain app the class comes from another package. */
function isLazy(token: IResolvable): boolean {
  return "resolveLazy" in token;
}
