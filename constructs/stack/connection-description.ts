import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { DEVSPACE } from "../../platform/devspace";
import { expandHome } from "../../platform/home";
import { findCluster, parseKubeconfig } from "../../platform/kubeconfig";
import { CA_VARIABLE, type ConnectionDescription, type ExecArgument } from "../../platform/stack-description";
import { messageOf, UserError } from "../../platform/user-error";
import type { ConnectionOptions, OidcProps } from "./connection";

/** Fills in the defaults. A kubeconfig that gives no CA is only a warning, since the variable can still be set. */
export function describeConnection(
  options: ConnectionOptions,
  tenant: string,
  warn: (message: string) => void,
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
    ...extraArgs,
  ];
  let caData = "";
  try {
    caData = issuedCa(expandHome(kubeconfig, homedir()), server, tenant);
  } catch (error) {
    warn(`${CA_VARIABLE} has no default: ${messageOf(error)}`);
  }
  return { type: "oidc", server, issuer, clientId, kubeconfig, caData, args };
}

/** Terraform runs in another directory than the app does. */
function anchored(path: string): string {
  return expandHome(path, "") === path ? resolve(path) : path;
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

function issuedCa(file: string, server: string, tenant: string): string {
  if (!existsSync(file)) return "";
  const cluster = findCluster(parseKubeconfig(readFileSync(file), file), file, server, tenant);
  const { "certificate-authority-data": data, "certificate-authority": path } = cluster;
  if (data) return data.replace(/\s/g, "");
  if (path) return readFileSync(resolve(dirname(file), expandHome(path, homedir()))).toString("base64");
  throw new UserError(`${file} has no CA for ${server}; save the issued file there`);
}
