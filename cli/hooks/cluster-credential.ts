import { EXEC_API_VERSION } from "../../platform/stack-description";
import { reportFailure } from "../failure";
import { printJson } from "../terminal";
import { adminOf } from "./cluster-admin";
import { currentStack } from "./hook";

/** The provider's credential plugin: it hands over the cluster admin's key pair, which is then only in memory. */
async function printCredential(): Promise<void> {
  const { user } = await adminOf(currentStack());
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

printCredential().catch(reportFailure);
