import { findKind } from "../../platform/catalogue";
import { checkManifest } from "../../platform/check/manifest";
import { withoutRepeats } from "../../platform/check/spec";
import type { Kind } from "../../platform/kind";
import { errorAt } from "../../platform/problem";
import type { TextRule } from "../../platform/schema/facts";
import { fieldOf, forEachField } from "../../platform/schema/field";
import { completeSpec, literalSecretPaths } from "../../platform/spec";
import { type Fields, hasDeferred, isFields, valueAt } from "../../platform/values";
import type { Review } from "../objects/managed-object";
import { declareSecret } from "../stack/secret-variables";
import type { DevSpaceStack } from "../stack/stack";
import { Expression } from "../terraform/expression";

/** Completes a tenant manifest and judges it. The rules for its secret variables become Terraform's to check. */
export function reviewTenantManifest(written: Fields, stack: DevSpaceStack): Review {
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

/** For a manifest that is written in code, where a password in the clear would reach cdktf.out. */
export function refuseLiteralSecrets({ manifest, problems }: Review): Review {
  const kind = findKind(String(manifest.kind));
  const paths = kind && isFields(manifest.spec) ? literalSecretPaths(kind, manifest.spec, "always") : [];
  const message = 'is a secret written in the code, which would reach cdktf.out; pass Secret.variable("name")';
  return {
    manifest,
    problems: withoutRepeats([...paths.map((path) => errorAt(["spec", ...path], message)), ...problems]),
  };
}
