import type { AddressQuery, AddressResult } from "../../platform/workload/hooks";
import { reachCluster } from "../cluster/reach-cluster";
import { answerQuery, currentStack, requireTokenInEnvironment } from "./hook";

/** Tells the provider where the cluster is, once it answers. */
async function address({ hasToken, caData, timeoutSeconds }: AddressQuery): Promise<AddressResult> {
  requireTokenInEnvironment(hasToken);
  const { cluster } = await reachCluster(currentStack(), caData, Number(timeoutSeconds));
  return { server: cluster.server, caData: cluster["certificate-authority-data"] };
}

answerQuery(address);
