import type { LiveObject } from "../../kubernetes/live-object";
import { allowDestroyLine } from "../../contract/keys";
import type { ObjectDescription, StackDescription } from "../../contract/stack-description";
import type { Refusal } from "../../contract/cluster-hooks";
import { managedFieldsOf } from "../../kubernetes/field-set";
import { quote } from "../../basics/wording";
import { CRD, groupOf, type ObjectType, qualifiedKind, versionOf } from "../../kubernetes/built-in-kinds";
import { scopeProblem } from "../check-stack";
import {
  definedKind,
  type Definition,
  definitionName,
  definitionOf,
  droppedVersions,
  storageVersion,
} from "../../kubernetes/definition";
import { FIELD_MANAGER } from "../../contract/annotations";
import { workloadAddress } from "../../contract/addresses";
import { releaseOf } from "../../guard/released";

/** A kind as a cluster serves it. */
export interface ServedKind extends ObjectType {
  readonly plural: string;
  readonly isNamespaced: boolean;
}

/** A workload stack as it is declared. */
export interface Declared {
  readonly stack: StackDescription;
  readonly definitions: readonly Definition[];
  /** The addresses of its `removed` blocks. None where Terraform is too old for them. */
  readonly forgotten: ReadonlySet<string>;
}

/** What a plan needs to know about the cluster. */
export interface Observed {
  /** By key: the declared objects, and every namespace. */
  readonly live: ReadonlyMap<string, LiveObject>;
  /** By an object's key: its kind, in the declared version if that is served. */
  readonly served: ReadonlyMap<string, ServedKind | undefined>;
  readonly namespaces: ReadonlySet<string>;
  /** The keys of the claims in the namespaces that `allowDestroy` lists. */
  readonly doomedClaims: readonly string[];
}

/** The reasons to refuse a plan. */
export function refusalsOf(declared: Declared, observed: Observed): Refusal[] {
  const bundled = new Set(declared.definitions.map(definedKind));
  return [
    ...declared.stack.objects.flatMap((object) => {
      const served = bundled.has(qualifiedKind(object)) ? undefined : observed.served.get(object.key);
      const problem =
        (served && kindProblem(object, served, declared.stack)) ??
        versionProblem(object, observed.live.get(object.key), declared);
      return problem === undefined ? [] : [{ key: object.key, reason: problem }];
    }),
    ...declared.definitions.flatMap((definition) => {
      const key = `${CRD}/${definitionName(definition)}`;
      const problem = definitionProblem(definition, observed.live.get(key));
      return problem === undefined ? [] : [{ key, reason: problem }];
    }),
    ...missingNamespaces(declared.stack, observed),
    ...unlistedClaims(declared.stack, observed),
  ];
}

/**
 * Checks an object against its served kind. An unserved kind is not checked: an operator in this deploy may install it.
 */
function kindProblem(object: ObjectDescription, served: ServedKind, stack: StackDescription): string | undefined {
  const definition = `${CRD}/${served.plural}.${groupOf(served.apiVersion)}`;
  if (stack.allowDestroy.includes(definition)) {
    return `allowDestroy has ${quote(definition)}, and deleting that CRD would delete this object too; remove the object or the key`;
  }
  if (served.apiVersion === object.apiVersion) return scopeProblem(object, served.isNamespaced);
  return `the cluster serves ${served.apiVersion} but not ${object.apiVersion}; change the manifest (see \`cdktf-devspace convert --help\`), or first deploy what adds that version`;
}

/**
 * Checks a change of API version. The live object's managedFields tell the last applied version, and so its address.
 */
function versionProblem(
  object: ObjectDescription,
  live: LiveObject | undefined,
  { forgotten }: Declared,
): string | undefined {
  const ours =
    live && managedFieldsOf(live).find(({ manager, operation }) => manager === FIELD_MANAGER && operation === "Apply");
  if (!ours || ours.apiVersion === object.apiVersion) return undefined;
  const before = versionOf(ours.apiVersion);
  if (forgotten.has(workloadAddress(object, before))) return undefined;
  const remedy =
    forgotten.size > 0
      ? `give the stack previousVersions: [${quote(before)}]`
      : "deploy this with Terraform 1.7 or later, and set state.oldTerraform to match";
  return `moving it from ${before} to ${versionOf(object.apiVersion)} would delete it; to keep it, ${remedy}`;
}

function definitionProblem(declared: Definition, object: LiveObject | undefined): string | undefined {
  const live = object && definitionOf(object);
  if (!live) return undefined;
  if (live.scope !== declared.scope || live.names.kind !== declared.names.kind) {
    return "a CRD's scope and kind cannot change; keep them, or first destroy the CRD with all its objects";
  }
  const stored = storageVersion(live) ?? "";
  if (!droppedVersions(live, declared).includes(stored)) return undefined;
  return `its objects are stored as ${stored}, which the new CRD does not list; first deploy a CRD that still lists ${stored} and stores a later version`;
}

function missingNamespaces({ objects }: StackDescription, { namespaces }: Observed): Refusal[] {
  const declared = new Set(objects.map(({ key }) => key));
  return [...new Set(objects.flatMap(({ namespace }) => namespace ?? []))]
    .filter((namespace) => !namespaces.has(namespace) && !declared.has(`Namespace/${namespace}`))
    .map((namespace) => ({
      key: `Namespace/${namespace}`,
      reason:
        "the stack has objects in this namespace, but it does not exist; declare the Namespace in a Manifests construct",
    }));
}

/**
 * Refuses to delete volume claims with their namespace. The guard misses those that a StatefulSet or operator created.
 */
function unlistedClaims({ protect, allowDestroy }: StackDescription, { doomedClaims, live }: Observed): Refusal[] {
  return (protect ? doomedClaims : []).flatMap((claim) => {
    const [, namespace = ""] = claim.split("/");
    const { isReleased, key, note } = releaseOf(allowDestroy, claim, live.get(`Namespace/${namespace}`));
    const reason = `would be destroyed with its namespace${note === undefined ? "" : `; ${note}`}`;
    return isReleased ? [] : [{ key, reason, destroysData: true }];
  });
}

/** Refusals as a failed plan prints them. */
export function refusalLines(refusals: readonly Refusal[], allowDestroy: readonly string[]): string[] {
  const lines = refusals.map(({ key, reason }) => `${key}: ${reason}`);
  const claims = refusals.filter(({ destroysData }) => destroysData).map(({ key }) => key);
  if (claims.length === 0) return lines;
  const line = allowDestroyLine([...allowDestroy, ...claims]);
  return [...lines, `To keep the claims, keep the namespace. To destroy them, give the stack ${line}`];
}
