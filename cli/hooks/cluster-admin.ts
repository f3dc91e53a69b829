import type { StackDescription } from "../../platform/stack-description";
import type { ClusterEnvironment } from "../../platform/workload/hooks";
import { type ClusterAdmin, readClusterAdmin } from "../cluster/managed-cluster";

/** For a hook that has a `ClusterEnvironment`. */
export function adminOf(stack: StackDescription): Promise<ClusterAdmin> {
  return readClusterAdmin(stack, (process.env as unknown as ClusterEnvironment).DEVSPACE_CA_DATA);
}
