import { isOldForm } from "../convert/upgrade";
import { errorAt, type Problem } from "../basics/problem";
import type { Fields } from "../basics/values";
import { listOf, quote } from "../basics/wording";
import { groupOf, qualifiedKind, versionOf } from "../kubernetes/built-in-kinds";
import { type Definition, servedVersions } from "../kubernetes/definition";
import type { Identity } from "./identity";

export interface StackContents {
  /** The declared CRDs by the qualified kind of their objects. */
  readonly definitions: ReadonlyMap<string, Definition>;
  readonly allowDestroy: readonly string[];
}

/** What is wrong with an object, given the rest of its stack. */
export function checkAgainstStack(object: Identity, manifest: Fields, stack: StackContents): Problem[] {
  const definition = stack.definitions.get(qualifiedKind(object));
  return [
    ...(definition ? checkAgainstDefinition(object, manifest, definition) : []),
    ...checkNamespaceStays(object, stack),
  ];
}

function checkAgainstDefinition(object: Identity, manifest: Fields, definition: Definition): Problem[] {
  const served = servedVersions(definition);
  if (!served.includes(versionOf(object.apiVersion))) {
    const versions = served.map((version) => `${groupOf(object.apiVersion)}/${version}`);
    const serves = served.length > 0 ? `only ${listOf(versions, "and")}` : "no version";
    const remedy = isOldForm(manifest)
      ? "run `cdktf-devspace convert FILE --write` to upgrade it"
      : "upgrade it by hand, as `cdktf-devspace convert` has no rule for this kind";
    return [
      errorAt(["apiVersion"], `${quote(object.apiVersion)} is not served: the stack's CRD serves ${serves}; ${remedy}`),
    ];
  }
  const problem = scopeProblem(object, definition.scope === "Namespaced");
  return problem === undefined ? [] : [errorAt(["metadata", "namespace"], `${problem}, or declare its CRD before it`)];
}

/**
 * Checks that an object has a namespace only if its kind does. Otherwise its key is wrong, and fixing it would delete
 * it.
 */
export function scopeProblem(object: Identity, isNamespaced: boolean): string | undefined {
  if (isNamespaced === (object.namespace !== undefined)) return undefined;
  return isNamespaced
    ? `a ${object.kind} is namespaced; set metadata.namespace`
    : `a ${object.kind} is cluster-scoped; give the stack clusterScoped: [${quote(qualifiedKind(object))}]`;
}

function checkNamespaceStays({ namespace }: Identity, { allowDestroy }: StackContents): Problem[] {
  const key = `Namespace/${namespace ?? ""}`;
  if (!allowDestroy.includes(key)) return [];
  const message = `allowDestroy has ${quote(key)}, and deleting that Namespace would delete this object too; remove the object or the key`;
  return [errorAt(["metadata", "namespace"], message)];
}
