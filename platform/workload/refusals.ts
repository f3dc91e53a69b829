import type { LiveObject } from "../live-object";
import { allowDestroyLine } from "../protection";
import type { ObjectDescription, StackDescription } from "../stack-description";
import { childOf } from "../values";
import { quote } from "../wording";
import { CRD, groupOf, type ObjectType, qualifiedKind, versionOf } from "./built-in-kinds";
import { scopeProblem } from "./check-stack";
import {
  definedKind,
  type Definition,
  definitionName,
  definitionOf,
  droppedVersions,
  storageVersion,
} from "./definition";
import { FIELD_MANAGER } from "./hooks";
import { workloadAddress } from "./identity";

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
  /** By key: the declared objects whose version can change, and the CRDs. */
  readonly live: ReadonlyMap<string, LiveObject>;
  /** By an object's key: its kind, in the declared version if that is served. */
  readonly served: ReadonlyMap<string, ServedKind | undefined>;
  readonly namespaces: ReadonlySet<string>;
  /** The keys of the claims in the namespaces that `allowDestroy` lists. */
  readonly doomedClaims: readonly string[];
}

export interface FieldsEntry {
  readonly manager: string;
  readonly operation: string;
  readonly apiVersion: string;
}

export function managedFieldsOf(object: LiveObject): readonly FieldsEntry[] {
  return (childOf(object.metadata, "managedFields") ?? []) as readonly FieldsEntry[];
}

export interface Refusal {
  readonly key: string;
  /** With its remedy, unless that is to list the key in `allowDestroy`. */
  readonly reason: string;
  readonly destroysData?: boolean;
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

/** A kind that is not served at all may yet be installed by an operator of this deploy. */
function kindProblem(object: ObjectDescription, served: ServedKind, stack: StackDescription): string | undefined {
  const definition = `${CRD}/${served.plural}.${groupOf(served.apiVersion)}`;
  if (stack.allowDestroy.includes(definition)) {
    return `allowDestroy has ${quote(definition)}, whose deletion would take this object along; remove the object or the key`;
  }
  if (served.apiVersion === object.apiVersion) return scopeProblem(object, served.isNamespaced);
  return `the cluster serves ${served.apiVersion} but not ${object.apiVersion}; change the manifest (see \`cdktf-devspace convert --help\`), or first deploy what adds that version`;
}

/** The live object tells which version we last applied, and so which address the state has it under. */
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
      reason: "objects are in it, but it does not exist; declare it in a Manifests",
    }));
}

/** A StatefulSet's or an operator's claims are in no manifest, so the guard does not know them. */
function unlistedClaims({ protect, allowDestroy }: StackDescription, { doomedClaims }: Observed): Refusal[] {
  const unlisted = protect ? doomedClaims.filter((key) => !allowDestroy.includes(key)) : [];
  return unlisted.map((key) => ({ key, reason: "would be destroyed with its namespace", destroysData: true }));
}

/** Refusals as a failed plan prints them. */
export function refusalLines(refusals: readonly Refusal[], allowDestroy: readonly string[]): string[] {
  const lines = refusals.map(({ key, reason }) => `${key}: ${reason}`);
  const claims = refusals.filter(({ destroysData }) => destroysData).map(({ key }) => key);
  if (claims.length === 0) return lines;
  const line = allowDestroyLine([...allowDestroy, ...claims]);
  return [...lines, `To keep the claims, keep the namespace. To destroy them, give the stack ${line}`];
}
