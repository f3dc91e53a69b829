import { bodyJson } from "../../platform/body-json";
import { BOOKKEEPING } from "../../platform/stack-description";
import type { Fields } from "../../platform/values";
import type { WorkloadStack } from "./workload-stack";

/** The namespaces that charts are installed in and the stack does not declare. */
function undeclared(stack: WorkloadStack): string[] {
  return [...stack.chartNamespaces].filter((name) => name !== "default" && !stack.namespaces.has(name));
}

/** Like Helm's `--create-namespace`: made if it is missing, and never deleted. */
export function chartNamespaceBlocks(stack: WorkloadStack): Fields {
  const blocks = undeclared(stack).map((name): [string, Fields] => [
    BOOKKEEPING.chartNamespace + name,
    {
      yaml_body: bodyJson({ apiVersion: "v1", kind: "Namespace", metadata: { name } }),
      apply_only: true,
      // A manager of its own, so that it takes no field from whoever declares the namespace.
      server_side_apply: true,
      field_manager: "cdktf-devspace-chart",
    },
  ]);
  return blocks.length > 0 ? { resource: { kubectl_manifest: Object.fromEntries(blocks) } } : {};
}

/** What an object in that namespace must wait for. */
export function chartNamespaceAddresses(stack: WorkloadStack, namespace = ""): string[] {
  return undeclared(stack).includes(namespace) ? [`kubectl_manifest.${BOOKKEEPING.chartNamespace}${namespace}`] : [];
}
