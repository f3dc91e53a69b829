import { basename, dirname, resolve } from "node:path";
import { execOfContext } from "../../../core/kubernetes/kubeconfig";
import { type ConnectionDescription, EXEC_API_VERSION } from "../../../core/contract/stack-description";
import { execArguments, givenToken } from "../../../client/api/access";
import { readConnectionKubeconfig } from "./kubeconfig-file";

/** The program that the provider runs for a token. */
export interface Plugin {
  readonly command: string;
  /** The arguments, which may include a password. */
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly apiVersion: string;
}

/** The connection's login plugin. `undefined` if a token or the kubeconfig's own credentials replace the login. */
export function pluginOf(connection: ConnectionDescription): Plugin | undefined {
  if (givenToken()) return undefined;
  if (connection.type === "oidc") {
    return { command: "kubectl", args: execArguments(connection), env: {}, apiVersion: EXEC_API_VERSION };
  }
  const { file, config } = readConnectionKubeconfig(connection);
  const { command, args, env, apiVersion } = execOfContext(config, connection.context) ?? {};
  if (!command) return undefined;
  return {
    // As in kubectl, a bare name is looked up on PATH, and a path starts at the kubeconfig.
    command: basename(command) === command ? command : resolve(dirname(file), command),
    args: args ?? [],
    env: Object.fromEntries(env?.map(({ name, value }) => [name, value ?? ""]) ?? []),
    apiVersion: apiVersion ?? EXEC_API_VERSION,
  };
}
