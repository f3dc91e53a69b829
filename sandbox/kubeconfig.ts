import { stringify } from "yaml";
import type { SandboxSettings } from "../core/contract/sandbox-settings";
import type { ApiAccess } from "./api-client";

export function base64(text: string): string {
  return Buffer.from(text).toString("base64");
}

/** A kubeconfig as DevSpace issues it, with one context for each tenant. */
export function tenantKubeconfig(settings: SandboxSettings, tenants: readonly string[]): string {
  const exec = {
    apiVersion: "client.authentication.k8s.io/v1beta1",
    command: "kubectl",
    args: [
      "oidc-login",
      "get-token",
      `--oidc-issuer-url=${settings.issuer}`,
      `--oidc-client-id=${settings.clientId}`,
      "--skip-open-browser",
    ],
  };
  const contexts = tenants.map((tenant) => ({ name: tenant, namespace: tenant }));
  return kubeconfig(settings.server, settings.caData, { name: "keycloak", user: { exec } }, contexts);
}

export function adminKubeconfig({ server, ca, cert, key }: ApiAccess): string {
  const user = { "client-certificate-data": base64(cert), "client-key-data": base64(key) };
  return kubeconfig(server, base64(ca), { name: "admin", user }, [{ name: "admin" }]);
}

function kubeconfig(
  server: string,
  caData: string,
  user: { name: string; user: object },
  contexts: readonly { name: string; namespace?: string }[],
): string {
  const config = {
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name: "cluster", cluster: { server, "certificate-authority-data": caData } }],
    users: [user],
    contexts: contexts.map(({ name, namespace }) => ({
      name,
      context: { cluster: "cluster", user: user.name, namespace },
    })),
    "current-context": contexts[0]?.name,
  };
  return stringify(config, { version: "1.1", lineWidth: 0 });
}
