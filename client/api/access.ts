import { homedir } from "node:os";
import { expandHome } from "../../core/basics/home";
import {
  CA_VARIABLE,
  EXEC_API_VERSION,
  type OidcDescription,
  type StackDescription,
  TOKEN_VARIABLE,
} from "../../core/contract/stack-description";
import { UserError } from "../../core/basics/user-error";
import type { Fields } from "../../core/basics/values";
import type { Credential } from "./diagnoses";
import type { ClusterEntry, UserEntry } from "./session";

/** How to reach a cluster. */
export interface Access {
  /** The stack's name, for error messages that suggest a command. */
  readonly stack: string;
  /** The kubeconfigs to merge, of which the first wins. Each is a path, or contents for a temporary file. */
  readonly kubeconfigs: readonly (string | Fields)[];
  readonly flags: readonly string[];
  /** Set for calls to the tenant, where some failures have a different cause than in a managed cluster. */
  readonly credential?: Credential;
  /** The entries that the kubeconfigs come to, as far as that is known without reading a file. */
  readonly cluster?: ClusterEntry;
  readonly user?: UserEntry;
}

/** The value that the environment gives a Terraform variable. Empty counts as unset. */
export function terraformVariable(name: string): string | undefined {
  const value = process.env[`TF_VAR_${name}`];
  return value === "" ? undefined : value;
}

/** The bearer token that replaces the login, trimmed as the provider's is. */
export function givenToken(): string | undefined {
  const token = terraformVariable(TOKEN_VARIABLE)?.trim();
  return token === "" ? undefined : token;
}

const OWN_NAME = "cdktf-devspace";

/**
 * The access that the stack's provider has to its tenant. `caData` is the CA variable's value, if Terraform passed it.
 */
export function tenantAccess(
  { name: stack, connection }: StackDescription,
  caData?: string,
  token = givenToken(),
): Access {
  const common = { stack, credential: token ? "token" : "login" } as const;
  if (connection.type === "kubeconfig") {
    const path = expandHome(connection.path, homedir());
    const context = `--context=${connection.context}`;
    if (!token) return { ...common, kubeconfigs: [path], flags: [context] };
    // A --token flag would show in the list of processes.
    const users = [{ name: OWN_NAME, user: { token } }];
    return { ...common, kubeconfigs: [{ users }, path], flags: [context, `--user=${OWN_NAME}`], user: { token } };
  }
  const cluster = {
    server: connection.server,
    "certificate-authority-data": caData ?? caDataOf(connection),
    "tls-server-name": connection.tlsServerName,
    "proxy-url": connection.proxyUrl,
  };
  const user = token
    ? { token }
    : { exec: { apiVersion: EXEC_API_VERSION, command: "kubectl", args: execArguments(connection) } };
  return { ...common, ...directAccess(cluster, user) };
}

/** The access that consists of just these two entries of a kubeconfig. */
export function directAccess(cluster: ClusterEntry, user: UserEntry): Omit<Access, "stack"> {
  const kubeconfig = {
    clusters: [{ name: OWN_NAME, cluster }],
    users: [{ name: OWN_NAME, user }],
    contexts: [{ name: OWN_NAME, context: { cluster: OWN_NAME, user: OWN_NAME } }],
  };
  return { kubeconfigs: [kubeconfig], flags: [`--context=${OWN_NAME}`], cluster, user };
}

export function caDataOf(connection: OidcDescription): string {
  const caData = terraformVariable(CA_VARIABLE) ?? connection.caData;
  if (caData !== "") return caData;
  throw new UserError(
    `the API's CA is not known; save the issued kubeconfig as ${connection.kubeconfig}, or set TF_VAR_${CA_VARIABLE}`,
  );
}

/** The arguments with which the provider runs `kubectl` for a token. */
export function execArguments(connection: OidcDescription): string[] {
  return connection.args.map((argument) => {
    if (typeof argument === "string") return argument;
    const value = terraformVariable(argument.variable);
    if (value !== undefined) return argument.flag + value;
    throw new UserError(`signing in needs the variable ${argument.variable}; set it as TF_VAR_${argument.variable}`);
  });
}
