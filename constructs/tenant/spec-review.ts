import { PLAN } from "../../core/platform/backups/api";
import { findKind } from "../../core/platform/catalogue";
import { checkManifest } from "../../core/platform/check/manifest";
import { withoutRepeats } from "../../core/platform/check/spec";
import type { Kind } from "../../core/platform/kind";
import { errorAt } from "../../core/basics/problem";
import type { TextRule } from "../../core/platform/schema/facts";
import { fieldOf, forEachField } from "../../core/platform/schema/field";
import { completeSpec, literalSecretPaths } from "../../core/platform/spec";
import { type Fields, hasDeferred, isFields, valueAt } from "../../core/basics/values";
import type { Review } from "../objects/definition";
import { declareSecret } from "../stack/secret-variables";
import type { DevSpaceStack } from "../stack/stack";
import { Expression } from "../terraform/expression";
import { checkBackedUpObject } from "./plan-review";

/**
 * Completes and checks a tenant manifest. Terraform gets the rules for its secret variables, and checks those itself.
 */
export function reviewTenantManifest(written: Fields, stack: DevSpaceStack): Review {
  if (written.kind === PLAN) {
    return {
      manifest: written,
      problems: [...checkManifest(written, stack.platform), ...checkBackedUpObject(written, stack)],
    };
  }
  const kind = findKind(String(written.kind));
  if (!kind || !isFields(written.spec)) return { manifest: written, problems: checkManifest(written, stack.platform) };

  const spec = completeSpec(kind, written.spec, stack.platform);
  if (hasDeferred(spec)) declareRules(kind, spec, stack);

  const manifest = { ...written, spec };
  return { manifest, problems: checkManifest(manifest, stack.platform) };
}

function declareRules(kind: Kind, spec: Fields, stack: DevSpaceStack): void {
  const declare = (value: unknown, rules?: readonly TextRule[]): void => {
    if (value instanceof Expression && value.variable !== undefined) declareSecret(stack, value.variable, rules);
  };
  forEachField(fieldOf(kind.schema), spec, ({ facts }, value) => declare(value, facts.text));
  for (const { path, text } of kind.secretRules?.(spec) ?? []) declare(valueAt(spec, path), text);
}

/** Refuses plain-text secrets in a manifest that is written in code, since they would be written to cdktf.out. */
export function refuseLiteralSecrets({ manifest, problems }: Review): Review {
  const kind = findKind(String(manifest.kind));
  const paths = kind && isFields(manifest.spec) ? literalSecretPaths(kind, manifest.spec, "always") : [];
  const message = 'is a secret written in the code, which would reach cdktf.out; pass Secret.variable("name")';
  return {
    manifest,
    problems: withoutRepeats([...paths.map((path) => errorAt(["spec", ...path], message)), ...problems]),
  };
}
