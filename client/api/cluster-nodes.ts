import type { StackDescription } from "../../core/contract/stack-description";
import type { LiveObject } from "../../core/kubernetes/live-object";
import type { Readiness } from "../../core/kubernetes/readiness";
import { clusterOf, readinessOfNodes } from "../../core/platform/health/node-versions";
import { ClusterError, lastLine } from "./failures";
import { ClusterAbsentError, clusterKubectl, readClusterAdmin } from "./managed-cluster";

/** Whether the nodes of a `Kubernetes` or `KubernetesNodes` object run its version, as their cluster reports them. */
export async function readNodeReadiness(
  stack: StackDescription,
  object: LiveObject,
  caData: string,
): Promise<Readiness> {
  const unread = (reason: string): Readiness => ({ ready: false, message: `its nodes cannot be read: ${reason}` });
  const admin = await readClusterAdmin({ ...stack, cluster: clusterOf(object) }, caData).catch((error: unknown) => {
    if (error instanceof ClusterAbsentError) return error;
    throw error;
  });
  if (admin instanceof ClusterAbsentError) return unread(admin.message);
  try {
    const { items } = await clusterKubectl(stack, admin).get<{ items: LiveObject[] }>("/api/v1/nodes");
    return readinessOfNodes(object, items);
  } catch (error) {
    if (!(error instanceof ClusterError)) throw error;
    return unread(
      `${admin.cluster.server} does not answer (${lastLine(error.output)}); deploy from a machine that reaches it, or give the object waitForReady: false`,
    );
  }
}
