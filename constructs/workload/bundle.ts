import type { Construct } from "constructs";
import { z } from "zod";
import { childOf, type Fields, withValueAt } from "../../core/basics/values";
import { builtInKind, CRD, type ObjectType, qualifiedKind } from "../../core/kubernetes/built-in-kinds";
import { checkIdentity, NAMESPACE, NOT_A_NAMESPACE } from "../../core/workload/check";
import { definedKind, definitionOf } from "../../core/kubernetes/definition";
import type { ManifestSource } from "../manifests/manifest-sources";
import { DEPLOY_FIELDS } from "../objects/definition";
import { setting } from "../props";
import { type Bundle, type BundleProps, WorkloadObject } from "./workload-object";
import type { AnyWorkloadStack } from "./workload-stack";

export const BUNDLE_FIELDS = {
  ...DEPLOY_FIELDS,
  namespace: setting({ forbidden: new RegExp(`^(?!${NAMESPACE.source})`), problem: NOT_A_NAMESPACE }).optional(),
  forceConflicts: z.boolean().optional(),
};

type Identified = ManifestSource & { readonly manifest: ObjectType };

/** Declares manifests as objects of the stack's cluster, or reports why they cannot be. */
export function addBundle(
  scope: Construct,
  stack: AnyWorkloadStack,
  sources: readonly ManifestSource[],
  props: BundleProps,
  chart: Pick<Bundle, "release" | "hooks"> = {},
): void {
  const identified = sources.filter((source): source is Identified => {
    const problems = checkIdentity(source.manifest);
    for (const { path, message } of problems) stack.report({ source: scope, place: source.locate(path), message });
    return problems.length === 0;
  });
  for (const { manifest } of identified) {
    const definition = qualifiedKind(manifest) === CRD ? definitionOf(manifest) : undefined;
    if (definition) stack.definitions.set(definedKind(definition), definition);
  }

  const bundle: Bundle = { scope, props, members: [], ...chart };
  if (chart.hooks) stack.schedule.addHooks(chart.hooks, bundle);
  for (const source of identified) {
    const { apiVersion, kind, metadata } = source.manifest;
    const namespace = namespaceOf(source, bundle, stack);
    const manifest = withValueAt(source.manifest, ["metadata", "namespace"], namespace) as Fields;
    const name = String(childOf(metadata, "name"));
    new WorkloadObject(bundle, { apiVersion, kind, name, namespace }, { ...source, manifest });
  }
}

/** An object's namespace. It is part of the object's key, so synth decides it and never leaves it to the provider. */
function namespaceOf(
  { manifest, locate }: Identified,
  { scope, props }: Bundle,
  stack: AnyWorkloadStack,
): string | undefined {
  const written = childOf(manifest.metadata, "namespace");
  const own = typeof written === "string" && written !== "" ? written : undefined;
  const named = own ?? props.namespace;
  // For a kind that only the cluster knows this is a guess, which the plan checks.
  const guess = own !== undefined || (named !== undefined && !manifest.kind.startsWith("Cluster"));
  if (!(isNamespaced(manifest, stack) ?? guess)) return undefined;
  if (named !== undefined) return named;

  const message = 'is not set, so the object goes to "default"; set it, or give the Manifests a namespace';
  stack.report({ source: scope, place: locate(["metadata", "namespace"]), message, warningId: "default-namespace" });
  return "default";
}

function isNamespaced(type: ObjectType, stack: AnyWorkloadStack): boolean | undefined {
  const kind = qualifiedKind(type);
  const definition = stack.definitions.get(kind);
  if (definition) return definition.scope === "Namespaced";
  return stack.clusterScoped.includes(kind) ? false : builtInKind(type)?.isNamespaced;
}
