import { EXEC_API_VERSION } from "../../core/contract/stack-description";
import type { ClusterEnvironment } from "../../core/contract/cluster-hooks";
import { printJson } from "../../client/process/terminal";
import { runWithEnvironment } from "../lib/hook";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { readClusterAdmin } from "../../client/api/managed-cluster";

/** The provider's credential plugin: it hands over the cluster admin's key pair, which is then only in memory. */
async function printCredential(
  environment: ClusterEnvironment,
  { description: stack }: SynthesizedStack,
): Promise<void> {
  const { user } = await readClusterAdmin(stack, environment.DEVSPACE_CA_DATA);
  const pem = (base64: string): string => Buffer.from(base64, "base64").toString();
  printJson({
    apiVersion: EXEC_API_VERSION,
    kind: "ExecCredential",
    status: {
      clientCertificateData: pem(user["client-certificate-data"]),
      clientKeyData: pem(user["client-key-data"]),
    },
  });
}

runWithEnvironment<"cluster/credential">(printCredential);
