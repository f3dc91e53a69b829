import { isTenantType } from "../platform/groups";
import { errorAt, type Problem, warningAt } from "../basics/problem";
import { Deferred, type Fields, isFields, type Path, valueAt } from "../basics/values";
import { didYouMean, quote } from "../basics/wording";
import {
  BUILT_IN_KINDS,
  builtInKind,
  CRD,
  groupOf,
  type ObjectType,
  qualifiedKind,
  versionOf,
} from "../kubernetes/built-in-kinds";
import { definitionName, definitionOf } from "../kubernetes/definition";
import type { Identity } from "./identity";
import { checkRepeatedItems } from "./pods";
import { WHEN_SCALED } from "./scaling";
import { canChangeVersion } from "../kubernetes/versions";

export const NAMESPACE = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;
export const NOT_A_NAMESPACE = "is not a namespace; use up to 63 lower-case letters, digits and inner hyphens";

const IDENTITY_FIELDS: readonly [Path, RegExp, string][] = [
  [
    ["apiVersion"],
    /^([a-z0-9][-a-z0-9.]{0,252}\/)?[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/,
    'is not an API version; write it like "apps/v1"',
  ],
  [["kind"], /^[A-Za-z][-A-Za-z0-9]{0,62}$/, 'is not a kind; write it like "Deployment"'],
  [
    ["metadata", "name"],
    /^(?!\.\.?$)[^/%\p{Cc}]{1,253}$/u,
    'is not a name; write text of up to 253 characters, without "/" or "%"',
  ],
];

/** Checks the fields that identify a manifest: its API version, kind, name and namespace. */
export function checkIdentity(manifest: Fields): Problem[] {
  const hasNamespace = (valueAt(manifest, ["metadata", "namespace"]) ?? "") !== "";
  const fields = hasNamespace
    ? [...IDENTITY_FIELDS, [["metadata", "namespace"], NAMESPACE, NOT_A_NAMESPACE] as const]
    : IDENTITY_FIELDS;
  const problems = fields.flatMap(([path, form, problem]) => {
    const value = valueAt(manifest, path);
    if (value === undefined || value === null) return [errorAt(path, "is required; add it")];
    if (value instanceof Deferred) return [errorAt(path, "is a token, but synth needs it; write the value itself")];
    return typeof value === "string" && form.test(value) ? [] : [errorAt(path, `${quote(value)} ${problem}`)];
  });
  return problems.length > 0 ? problems : checkType(manifest as Fields & ObjectType);
}

function checkType(type: ObjectType): Problem[] {
  const { apiVersion, kind } = type;
  const group = groupOf(apiVersion);
  const own = BUILT_IN_KINDS.get(kind);
  if (isTenantType({ apiVersion, kind }))
    return [errorAt(["kind"], `a ${kind} belongs to the tenant; declare it in a TenantStack`)];
  const isServed = builtInKind(type)
    ? canChangeVersion(type) || versionOf(apiVersion) === "v1"
    : // Every CRD's group has a dot.
      group.includes(".");
  if (isServed) return [];
  if (own) {
    const served = own.group === "" ? "v1" : `${own.group}/v1`;
    return [errorAt(["apiVersion"], `no cluster serves a ${kind} as ${apiVersion}; write it for ${served}`)];
  }
  const kinds = [...BUILT_IN_KINDS].filter(([, known]) => known.group === group).map(([name]) => name);
  return [errorAt(["kind"], `${apiVersion} has no kind ${quote(kind)}; ${didYouMean(kind, kinds)}`)];
}

/** Checks a manifest with a valid identity, on its own. The cluster checks the rest. */
export function checkWorkload(identity: Identity, manifest: Fields): Problem[] {
  const kind = qualifiedKind(identity);
  const textMaps = [
    ["metadata", "labels"],
    ["metadata", "annotations"],
    ...(kind === "Secret" ? [["data"], ["stringData"]] : kind === "ConfigMap" ? [["data"]] : []),
  ];
  return [
    ...checkName(identity),
    ...checkRepeatedItems(identity, manifest),
    ...textMaps.flatMap((path) => checkTextMap(valueAt(manifest, path), path)),
    ...(kind === CRD ? checkDefinition(identity.name, manifest) : []),
    ...(kind === "StatefulSet" ? checkClaimRetention(manifest) : []),
  ];
}

/** Roles and most cluster-scoped kinds take freer names, and only the cluster knows the rule of a custom kind. */
function checkName(object: Identity): Problem[] {
  const { name } = object;
  const refuse = (problem: string): Problem[] => [errorAt(["metadata", "name"], `${quote(name)} ${problem}`)];
  if (qualifiedKind(object) === "Namespace") return NAMESPACE.test(name) ? [] : refuse(NOT_A_NAMESPACE);
  const isSubdomain = name.split(".").every((label) => /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/.test(label));
  if (isSubdomain || !builtInKind(object)?.isNamespaced || /^(Role|PodDisruptionBudget)/.test(object.kind)) return [];
  return refuse("is not a valid name; use lower-case letters, digits, and inner hyphens or dots");
}

/** Checks that a map has only text values. The messages quote no value, since it may be a password. */
function checkTextMap(map: unknown, path: Path): Problem[] {
  // The revision is added to the annotations, so synth must see that map.
  if (map === undefined || map === null || (map instanceof Deferred && path.at(-1) !== "annotations")) return [];
  if (!isFields(map)) return [errorAt(path, "is not a map; write keys and values")];
  return Object.entries(map)
    .filter(([, value]) => typeof value !== "string" && value !== null && !(value instanceof Deferred))
    .map(([key]) => errorAt([...path, key], "is not text; put it in quotes"));
}

function checkDefinition(name: string, manifest: Fields): Problem[] {
  const definition = definitionOf(manifest);
  if (!definition) {
    const needs = "group, scope, names.kind, names.plural, and versions with name, served and storage";
    return [errorAt(["spec"], `is not a CRD's spec; give it, as plain values, ${needs}`)];
  }
  const expected = definitionName(definition);
  if (name === expected) return [];
  return [errorAt(["metadata", "name"], `${quote(name)} is not the CRD's plural and group; write ${quote(expected)}`)];
}

function checkClaimRetention(manifest: Fields): Problem[] {
  const path = ["spec", ...WHEN_SCALED];
  if (valueAt(manifest, path) !== "Delete") return [];
  const message = '"Delete" lets an autoscaler or `kubectl scale` delete volumes, with no review; use "Retain"';
  return [warningAt("claims-deleted-on-scale", path, message)];
}
