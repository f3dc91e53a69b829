import { homedir } from "node:os";
import { isDeepStrictEqual } from "node:util";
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
import type { Credential } from "./failures";
import type { Endpoint } from "./session";

/** How kubectl reaches a cluster. */
export interface Access {
  /** The stack's name, for error messages that suggest a command. */
  readonly stack: string;
  /** The kubeconfigs to merge, of which the first wins. Each is a path, or contents for a temporary file. */
  readonly kubeconfigs: readonly (string | Fields)[];
  readonly flags: readonly string[];
  /** Set for calls to the tenant, where some failures have a different cause than in a managed cluster. */
  readonly credential?: Credential;
  /** Set where reads can go straight to the API. The same connection of a stack gives the same instance. */
  readonly endpoint?: Endpoint;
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
    return { ...common, kubeconfigs: [{ users }, path], flags: [context, `--user=${OWN_NAME}`] };
  }
  const cluster = { server: connection.server, "certificate-authority-data": caData ?? caDataOf(connection) };
  const login = token ?? execArguments(connection);
  const user = token ? { token } : { exec: { apiVersion: EXEC_API_VERSION, command: "kubectl", args: login } };
  const kubeconfig = {
    clusters: [{ name: OWN_NAME, cluster }],
    users: [{ name: OWN_NAME, user }],
    contexts: [{ name: OWN_NAME, context: { cluster: OWN_NAME, user: OWN_NAME } }],
  };
  const endpoint = endpointOf(connection, {
    server: cluster.server,
    caData: cluster["certificate-authority-data"],
    login,
  });
  return { ...common, kubeconfigs: [kubeconfig], flags: [`--context=${OWN_NAME}`], endpoint };
}

const endpoints = new WeakMap<OidcDescription, Endpoint>();

function endpointOf(connection: OidcDescription, endpoint: Endpoint): Endpoint | undefined {
  // Only kubectl knows how to go through a proxy.
  if (process.env.HTTPS_PROXY || process.env.https_proxy) return undefined;
  if (!isDeepStrictEqual(endpoints.get(connection), endpoint)) endpoints.set(connection, endpoint);
  return endpoints.get(connection);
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
