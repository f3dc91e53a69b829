import type { AddressQuery, AddressResult } from "../../core/contract/cluster-hooks";
import { reachCluster } from "../../client/api/reach-cluster";
import { answerQuery, requireTokenInEnvironment } from "../lib/hook";
import type { SynthesizedStack } from "../../client/app/synthesized";

/** Tells the provider where the cluster is, once it answers. */
async function address(
  { hasToken, caData, timeoutSeconds }: AddressQuery,
  { description: stack }: SynthesizedStack,
): Promise<AddressResult> {
  requireTokenInEnvironment(hasToken);
  const { cluster } = await reachCluster(stack, caData, Number(timeoutSeconds));
  return { server: cluster.server, caData: cluster["certificate-authority-data"] };
}

answerQuery<"cluster/address">(address);
