import { conditionOf, type LiveObject } from "../../core/kubernetes/live-object";
import type { StackDescription } from "../../core/contract/stack-description";
import { UserError } from "../../core/basics/user-error";
import { childOf } from "../../core/basics/values";
import { oneLine } from "../process/terminal";
import { tenantAccess } from "./access";
import { ClusterError, lastLine } from "./failures";
import { Kubectl } from "./kubectl";
import {
  ClusterAbsentError,
  type ClusterAdmin,
  clusterKubectl,
  readClusterAdmin,
  readClusterObject,
} from "./managed-cluster";
import { NotYet, waitFor } from "./wait";

/**
 * Connects to a workload stack's cluster. The kubeconfig and the API can lag behind `Ready`, so this retries for a
 * cluster that has just come up. It fails at once if the cluster is missing, has failed or has been up for long.
 */
export function reachCluster(stack: StackDescription, caData: string, timeoutSeconds: number): Promise<ClusterAdmin> {
  return waitFor<ClusterAdmin>(timeoutSeconds, async () => {
    const outcome = await attempt(stack, caData).catch((error: unknown) => {
      // Nothing has begun yet, so an outage of the tenant's API is not waited out.
      throw error instanceof ClusterError ? new UserError(error.message, error.page) : error;
    });
    if (!(outcome instanceof ClusterAbsentError)) return outcome;
    const ready = outcome.object && conditionOf(outcome.object, "Ready");
    if (ready?.status === "False") {
      throw new UserError(`${outcome.message}\nThe platform reports: ${oneLine(ready.message ?? ready.reason ?? "")}`);
    }
    const isComingUp = outcome.object && Date.now() < lastChangeOf(outcome.object) + timeoutSeconds * 1000;
    if (!isComingUp) throw outcome;
    return new NotYet(outcome.message);
  });
}

async function attempt(stack: StackDescription, caData: string): Promise<ClusterAdmin | ClusterAbsentError> {
  const admin = await readClusterAdmin(stack, caData).catch((error: unknown) => {
    if (error instanceof ClusterAbsentError) return error;
    throw error;
  });
  if (admin instanceof ClusterAbsentError) return admin;
  try {
    await clusterKubectl(stack, admin).get("/api/v1/namespaces/default");
    return admin;
  } catch (error) {
    if (!(error instanceof ClusterError)) throw error;
    const reason = oneLine(lastLine(error.output));
    return new ClusterAbsentError(
      `the cluster ${stack.cluster ?? ""} does not answer at ${admin.cluster.server} (${reason}); check that this machine can resolve and reach that address`,
      await readClusterObject(new Kubectl(tenantAccess(stack, caData)), stack),
    );
  }
}

function lastChangeOf(object: LiveObject): number {
  const time = conditionOf(object, "Ready")?.lastTransitionTime ?? childOf(object.metadata, "creationTimestamp");
  return Date.parse(String(time));
}
