import { quote } from "../../basics/wording";
import { workloadAddress } from "../../contract/addresses";
import { FIELD_MANAGER } from "../../contract/annotations";
import type { ObjectDescription, StackDescription } from "../../contract/stack-description";
import { CRD, groupOf, qualifiedKind, type ServedKind, versionOf } from "../../kubernetes/built-in-kinds";
import {
  definedKind,
  type Definition,
  definitionName,
  definitionOf,
  droppedVersions,
  storageVersion,
} from "../../kubernetes/definition";
import { managedFieldsOf } from "../../kubernetes/field-set";
import { scopeProblem } from "../../workload/check-stack";
import { type Facts, findCandidates } from "../facts";
import { blocked, type Finding } from "../finding";

// What only the objects of a managed cluster can run into.

/** Checks each object against its served kind. An unserved kind is not checked: an operator in this deploy may install it. */
export function wrongKinds({ code: { stack, objects }, live }: Facts): Finding[] {
  const bundled = new Set(stack.definitions.map(definedKind));
  return objects.flatMap((object) => {
    const served = bundled.has(qualifiedKind(object)) ? undefined : live.cluster?.served.get(object.key);
    const problem = served && findKindProblem(object, served, stack);
    return problem === undefined ? [] : [blocked(object.key, problem)];
  });
}

function findKindProblem(object: ObjectDescription, served: ServedKind, stack: StackDescription): string | undefined {
  const definition = `${CRD}/${served.plural}.${groupOf(served.apiVersion)}`;
  if (stack.allowDestroy.includes(definition)) {
    return `allowDestroy has ${quote(definition)}, and deleting that CRD would delete this object too; remove the key, or the object`;
  }
  if (served.apiVersion === object.apiVersion) return scopeProblem(object, served.isNamespaced);
  return `the cluster serves ${served.apiVersion} but not ${object.apiVersion}; change the manifest (see \`cdktf-devspace convert --help\`), or first deploy what adds that version`;
}

/** An address has the API version in it. The live object's managedFields tell the version that was last applied. */
export function versionChanges(facts: Facts): Finding[] {
  const { stack, kept } = facts.code;
  return findCandidates(facts).flatMap(({ object, live }) => {
    const entries = live ? managedFieldsOf(live) : [];
    const ours = entries.find(({ manager, operation }) => manager === FIELD_MANAGER && operation === "Apply");
    const before = versionOf(ours?.apiVersion ?? object.apiVersion);
    if (!ours || ours.apiVersion === object.apiVersion || kept.has(workloadAddress(object, before))) return [];
    const remedy = stack.canForget
      ? `To keep it, give the stack previousVersions: [${quote(before)}]`
      : "To keep it, deploy this with Terraform 1.7 or later, and set state.oldTerraform to match";
    return [blocked(object.key, `moving it from ${before} to ${versionOf(object.apiVersion)} would delete it`, remedy)];
  });
}

export function definitionChanges({ code, live }: Facts): Finding[] {
  return (code.isDestroy ? [] : code.stack.definitions).flatMap((declared) => {
    const key = `${CRD}/${definitionName(declared)}`;
    const current = definitionOf(live.objects.get(key) ?? {});
    const problem = current && findDefinitionProblem(declared, current);
    return problem === undefined ? [] : [blocked(key, problem)];
  });
}

function findDefinitionProblem(declared: Definition, live: Definition): string | undefined {
  if (live.scope !== declared.scope || live.names.kind !== declared.names.kind) {
    return "a CRD's scope and kind cannot change; keep them, or first destroy the CRD with all its objects";
  }
  const stored = storageVersion(live) ?? "";
  if (!droppedVersions(live, declared).includes(stored)) return undefined;
  return `its objects are stored as ${stored}, which the new CRD does not list; first deploy a CRD that still lists ${stored} and stores a later version`;
}

export function missingNamespaces({ code, live }: Facts): Finding[] {
  if (!live.cluster) return [];
  const coming = new Set([...code.objects.map(({ key }) => key), ...code.chartNamespaces.map(namespaceKey)]);
  return [...new Set(code.objects.flatMap(({ namespace }) => namespace ?? []).map(namespaceKey))]
    .filter((key) => !live.objects.has(key) && !coming.has(key))
    .map((key) =>
      blocked(
        key,
        "the stack has objects in this namespace, but it does not exist",
        "Declare it in a Manifests construct",
      ),
    );
}

export function apiRefusals({ live }: Facts): Finding[] {
  return (live.cluster?.obstacles ?? []).flatMap((obstacle) =>
    "reason" in obstacle ? [blocked(obstacle.write.object.key, obstacle.reason)] : [],
  );
}

function namespaceKey(name: string): string {
  return `Namespace/${name}`;
}
