import { X509Certificate } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { expandHome } from "../../core/basics/home";
import { clusterOfContext, execOfContext, findCluster, flagValues, sameServer } from "../../core/kubernetes/kubeconfig";
import {
  CA_VARIABLE,
  type KubeconfigDescription,
  type OidcDescription,
  type StackDescription,
} from "../../core/contract/stack-description";
import { UserError } from "../../core/basics/user-error";
import { listOf, quote } from "../../core/basics/wording";
import { caDataOf, givenToken, tenantAccess, terraformVariable } from "../../client/api/access";
import { ClusterError } from "../../client/api/failures";
import { Kubectl } from "../../client/api/kubectl";
import { readConnectionKubeconfig, readKubeconfig } from "../lib/login/kubeconfig-file";
import { failed, ok, type Outcome, TIME_LIMIT_SECONDS, warning } from "./finding";

const SAVE_AGAIN = "replace the file with the kubeconfig that you were issued";

export function checkKubeconfig({ connection, tenant }: StackDescription): Outcome {
  return connection.type === "oidc" ? checkIssued(connection, tenant) : checkContext(connection);
}

/** Checks the issued kubeconfig. `Connection.oidc` takes the CA from it, and its address and login should match. */
function checkIssued(connection: OidcDescription, tenant: string): Outcome {
  if (terraformVariable(CA_VARIABLE) !== undefined && connection.caData === "") {
    return ok(`not needed, since TF_VAR_${CA_VARIABLE} gives the CA`);
  }
  const { file, config } = readKubeconfig(connection.kubeconfig, tenant);
  const { server } = findCluster(config, file, connection.server, tenant);
  const context = config.contexts?.find(({ name }) => name === tenant)?.name ?? config["current-context"] ?? "";
  const args = clusterOfContext(config, context)?.server === server ? execOfContext(config, context)?.args : [];
  const issued = {
    server: sameServer(server, connection.server) ? undefined : server,
    issuer: flagValues(args ?? [], "--oidc-issuer-url").at(-1),
    clientId: flagValues(args ?? [], "--oidc-client-id").at(-1),
  };
  const differing = (["server", "issuer", "clientId"] as const).filter(
    (prop) => issued[prop] && issued[prop] !== connection[prop],
  );
  if (differing.length === 0) return ok(file);
  const props = differing.map((prop) => `${prop}: ${JSON.stringify(issued[prop])}`);
  return warning({
    cause: `the stack and ${file} differ in ${listOf(differing, "and")}`,
    remedy: `if the file is right, use Connection.oidc({ ${props.join(", ")} })`,
  });
}

function checkContext(connection: KubeconfigDescription): Outcome {
  const { file, config } = readConnectionKubeconfig(connection);
  const context = `the context ${quote(connection.context)} of ${file}`;
  const user = config.contexts?.find(({ name }) => name === connection.context)?.context.user;
  // kubectl would go on to localhost without a server, and ask for a password without a user.
  if (!clusterOfContext(config, connection.context)?.server) {
    return failed({ cause: `${context} names a cluster that is not in the file`, remedy: SAVE_AGAIN });
  }
  if (!givenToken() && !config.users?.some(({ name }) => name === user)) {
    return failed({ cause: `${context} names a user that is not in the file`, remedy: SAVE_AGAIN });
  }
  return ok(context);
}

/** Checks the API's certificate. Uses a made-up token, so that a failure cannot come from the login. */
export async function checkCa(stack: StackDescription): Promise<Outcome> {
  const { connection } = stack;
  const { server, ca } = connection.type === "oidc" ? oidcCa(connection) : contextCa(connection);
  const signer = ca && subjectOf(ca);
  try {
    await new Kubectl(tenantAccess(stack, undefined, "nobody"), TIME_LIMIT_SECONDS).get("/version");
  } catch (error) {
    if (!(error instanceof ClusterError)) throw error;
    if (error.failure === "unknownAuthority" && !ca) {
      return failed({
        cause: "the kubeconfig has no CA, and the API's certificate is signed by a private CA",
        remedy: SAVE_AGAIN,
      });
    }
    if (error.failure !== "tokenRefused") throw error;
  }
  if (signer) return ok(`${server} is signed by ${signer}`);
  return warning({ cause: `the kubeconfig has no CA for ${server}`, remedy: `unless that is intended, ${SAVE_AGAIN}` });
}

interface Trust {
  readonly server: string;
  readonly ca?: { readonly pem: Buffer; readonly source: string };
}

function oidcCa(connection: OidcDescription): Trust {
  const source = terraformVariable(CA_VARIABLE) === undefined ? connection.kubeconfig : `TF_VAR_${CA_VARIABLE}`;
  return { server: connection.server, ca: { pem: Buffer.from(caDataOf(connection), "base64"), source } };
}

function contextCa(connection: KubeconfigDescription): Trust {
  const { file, config } = readConnectionKubeconfig(connection);
  const cluster = clusterOfContext(config, connection.context) ?? {};
  const { "certificate-authority-data": data, "certificate-authority": path } = cluster;
  const server = cluster.server ?? "";
  if (data) return { server, ca: { pem: Buffer.from(data, "base64"), source: file } };
  if (!path) return { server };
  const source = resolve(dirname(file), path);
  if (existsSync(source)) return { server, ca: { pem: readFileSync(source), source } };
  const remedy =
    expandHome(path, homedir()) === path ? "correct the path" : "kubectl does not expand ~ there; write the full path";
  throw new UserError(`the CA file ${source}, which ${file} names, does not exist; ${remedy}`);
}

function subjectOf({ pem, source }: NonNullable<Trust["ca"]>): string {
  try {
    return new X509Certificate(pem.toString()).subject.replaceAll("\n", ", ");
  } catch {
    throw new UserError(
      `the CA in ${source} is not a certificate; copy certificate-authority-data from the issued kubeconfig, as it is`,
    );
  }
}
