import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { DEVSPACE } from "../../core/platform/devspace";
import { expandHome } from "../../core/basics/home";
import { findCluster, type KubeconfigCluster, parseKubeconfig, sameServer } from "../../core/kubernetes/kubeconfig";
import {
  CACHE_DIRECTORY_FLAG,
  cacheFaults,
  FILE_FLAGS,
  isRelativePath,
  mapFlagValues,
} from "../../core/kubernetes/kubelogin";
import {
  CA_VARIABLE,
  type ConnectionDescription,
  type ExecArgument,
  type OidcDescription,
} from "../../core/contract/stack-description";
import type { AnyWarningId } from "../../core/contract/warnings";
import { messageOf, UserError } from "../../core/basics/user-error";
import type { ConnectionOptions, OidcProps } from "./connection";

/** Fills in the defaults. A kubeconfig that gives no CA is only a warning, since the variable can still be set. */
export function describeConnection(
  options: ConnectionOptions,
  tenant: string,
  warn: (warningId: AnyWarningId, message: string) => void,
): ConnectionDescription {
  if (options.type === "kubeconfig") {
    return {
      type: "kubeconfig",
      path: anchored(options.path ?? DEVSPACE.kubeconfig),
      context: options.context ?? tenant,
    };
  }
  const { server = DEVSPACE.server, issuer = DEVSPACE.issuer, clientId = DEVSPACE.clientId, extraArgs = [] } = options;
  const kubeconfig = anchored(options.kubeconfig ?? DEVSPACE.kubeconfig);
  const args = [
    ...[
      "oidc-login",
      "get-token",
      `--oidc-issuer-url=${issuer}`,
      `--oidc-client-id=${clientId}`,
      "--skip-open-browser",
    ],
    ...grantArguments(options),
    ...withAnchoredPaths(extraArgs),
  ];
  const written = args.map((argument) => (typeof argument === "string" ? argument : argument.flag + argument.variable));
  for (const { cause, remedy } of cacheFaults(written)) warn("login-not-cached", `${cause}; ${remedy}`);
  const file = expandHome(kubeconfig, homedir());
  let cluster: KubeconfigCluster | undefined;
  let caData = "";
  try {
    if (existsSync(file)) cluster = findCluster(parseKubeconfig(readFileSync(file), file), file, server, tenant);
    if (cluster) caData = readCa(cluster, file, server);
  } catch (error) {
    warn("kubeconfig-without-ca", `${CA_VARIABLE} has no default: ${messageOf(error)}`);
  }
  // The way to one address says nothing about the way to another.
  const route = cluster && sameServer(cluster.server, server) ? readRoute(cluster, file) : {};
  return { type: "oidc", server, issuer, clientId, kubeconfig, caData, ...route, args };
}

/** Makes a relative path absolute, because Terraform runs in another directory than the app. */
function anchored(path: string): string {
  return expandHome(path, "") === path ? resolve(path) : path;
}

/** Makes the paths in kubelogin's flags absolute. Otherwise `login` and Terraform would use different token caches. */
function withAnchoredPaths(args: readonly string[]): string[] {
  const absolute = (path: string): string => (isRelativePath(path) ? resolve(path) : path);
  // A file that is not in the app's directory may be meant relative to Terraform's directory, so it stays as written.
  const withFiles = mapFlagValues(args, FILE_FLAGS, (file) => (existsSync(file) ? absolute(file) : file));
  return mapFlagValues(withFiles, [CACHE_DIRECTORY_FLAG], absolute);
}

function grantArguments(props: OidcProps): ExecArgument[] {
  const grant = `--grant-type=${props.grant ?? ""}`;
  switch (props.grant) {
    case "device-code":
      return [grant];
    case "authcode-keyboard":
      return [grant, `--oidc-redirect-url=${props.redirectUrl ?? "http://localhost:8000"}`];
    case "password":
      return [
        grant,
        `--username=${props.username}`,
        { flag: "--password=", variable: String(props.password.variable) },
      ];
    case "client-credentials":
      return [grant, { flag: "--oidc-client-secret=", variable: String(props.clientSecret.variable) }];
    default:
      return [];
  }
}

function readCa(cluster: KubeconfigCluster, file: string, server: string): string {
  const { "certificate-authority-data": data, "certificate-authority": path } = cluster;
  if (data) return data.replace(/\s/g, "");
  if (path) return readFileSync(resolve(dirname(file), expandHome(path, homedir()))).toString("base64");
  throw new UserError(`${file} has no CA for ${server}; replace the file with the kubeconfig that you were issued`);
}

function readRoute(cluster: KubeconfigCluster, file: string): Pick<OidcDescription, "proxyUrl" | "tlsServerName"> {
  const [proxyUrl, tlsServerName] = [cluster["proxy-url"] || undefined, cluster["tls-server-name"] || undefined];
  if (!proxyUrl?.includes("@")) return { proxyUrl, tlsServerName };
  if (process.env.HTTPS_PROXY || process.env.https_proxy) return { tlsServerName };
  throw new UserError(
    `[Connection.oidc] the proxy-url in ${file} has credentials, which synth must not write to cdktf.out; set HTTPS_PROXY to that URL, or use Connection.kubeconfig()`,
  );
}
