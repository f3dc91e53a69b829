import { bodyJson } from "../../core/yaml/body-json";
import { BOOKKEEPING } from "../../core/contract/addresses";
import type { Fields } from "../../core/basics/values";
import { CHART_NAMESPACE_MANAGER } from "../../core/contract/annotations";
import type { ClusterStack } from "./cluster-stack";

/** The namespaces that charts are installed in and the stack does not declare. */
function undeclared(stack: ClusterStack): string[] {
  return [...stack.chartNamespaces].filter((name) => name !== "default" && !stack.namespaces.has(name));
}

/** Creates the charts' namespaces, like Helm's `--create-namespace`: created if missing, and never deleted. */
export function chartNamespaceBlocks(stack: ClusterStack): Fields {
  const blocks = undeclared(stack).map((name): [string, Fields] => [
    BOOKKEEPING.chartNamespace + name,
    {
      yaml_body: bodyJson({ apiVersion: "v1", kind: "Namespace", metadata: { name } }),
      apply_only: true,
      server_side_apply: true,
      field_manager: CHART_NAMESPACE_MANAGER,
    },
  ]);
  return blocks.length > 0 ? { resource: { kubectl_manifest: Object.fromEntries(blocks) } } : {};
}

/** What an object in that namespace must wait for. */
export function chartNamespaceAddresses(stack: ClusterStack, namespace = ""): string[] {
  return undeclared(stack).includes(namespace) ? [`kubectl_manifest.${BOOKKEEPING.chartNamespace}${namespace}`] : [];
}
