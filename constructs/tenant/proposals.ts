import { type Deferred, type Fields, hasDeferred, isFields, withValueAt } from "../../core/basics/values";
import { tokensInLosses } from "../../core/contract/content-keys";
import { type Json, toJson } from "../../core/contract/json";
import { type Proposal, WITHHELD } from "../../core/contract/proposal";
import { PLAN } from "../../core/platform/backups/api";
import { findKind } from "../../core/platform/catalogue";
import type { DeclaredStack } from "../stack/declared";
import { tokenTemplate } from "../terraform/body";
import { Computed } from "../terraform/expression";
import { backedUpObject } from "./plan-review";

/** Matches a Terraform reference, except to a variable or another stack's outputs. Lookalike text matches too. */
const REFERENCE = /(?<![\w.-])(?!var\.|data\.terraform_remote_state\.)[A-Za-z_][\w-]*\.[A-Za-z_]/;

/**
 * The input of the plan-time check. Every object depends on that check, so a token that is computed from an object
 * would make a cycle. A token is passed only if it cannot come from an object, or if it decides what an edit destroys.
 */
export function proposalsOf(stack: DeclaredStack): { proposals: Json<Record<string, Proposal>>; hasTokens: boolean } {
  const { objects, platform } = stack;
  const needed = new Set<Deferred>();
  const proposals = objects.flatMap(({ key, kind: kindName, rendered: { manifest, secrets } }) => {
    const kind = findKind(kindName);
    if ((!kind && kindName !== PLAN) || !isFields(manifest.spec)) return [];
    if (kind && hasDeferred(manifest.spec))
      for (const token of tokensInLosses(kind, manifest.spec, platform)) needed.add(token);
    const { metadata, spec } = secrets.reduce((told, path) => withValueAt(told, path, WITHHELD) as Fields, manifest);
    const { labels = {}, annotations = {} } = metadata as Fields;
    const ofPlan = kindName === PLAN && backedUpObject(manifest, stack) ? { isObjectDeclared: true } : {};
    return [[key, { metadata: { labels, annotations }, spec, ...ofPlan } as Proposal] as const];
  });
  const isTold = (token: Deferred): boolean =>
    token instanceof Computed &&
    !token.isSecret &&
    (needed.has(token) || !token.inputs.some((input) => REFERENCE.test(input)));
  let hasTokens = false;
  const text = toJson<Record<string, Proposal>>(Object.fromEntries(proposals), (token) => {
    if (!isTold(token)) return `"${WITHHELD}"`;
    hasTokens = true;
    return tokenTemplate(token);
  });
  return { proposals: text, hasTokens };
}
