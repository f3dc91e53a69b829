import { KUBEVIRT_API } from "../../core/platform/access/machines";
import { API_GROUP } from "../../core/platform/devspace";
import type { ApiClient, Manifest } from "../api-client";
import { base64 } from "../kubeconfig";
import type { ApiServer } from "../servers/api-server";
import { API_SERVICE, type Certificates, issueClient, type KeyPair } from "../servers/certificates";
import { installValidation } from "../servers/policy";
import { type ServerOptions, waitUntil } from "../servers/server";
import { CORE_GROUP } from "./helm-release";

/** The user that Cozystack's API server, real or stand-in, writes HelmReleases as. */
export const API_USER = "cozystack-api";
const FRONT_PROXY_USER = "front-proxy";

/** The API versions that kube-apiserver passes on, and the server of each. */
const ROUTES = [
  { group: API_GROUP, version: "v1alpha1", server: "cozystack" },
  { group: CORE_GROUP, version: "v1alpha1", server: "cozystack" },
  { ...KUBEVIRT_API, server: "kubevirt" },
] as const;

type Route = (typeof ROUTES)[number];

/** What Cozystack's API server needs to start. */
export interface ApiHome {
  readonly directory: string;
  readonly certificates: Certificates;
  /** Reaches kube-apiserver as `API_USER`. */
  readonly api: ApiClient;
}

/** The flags that make kube-apiserver forward a request, with its user, to an aggregated API server. */
export async function frontProxyFlags(directory: string, ca: KeyPair): Promise<ServerOptions["flags"]> {
  const { certFile, keyFile } = await issueClient(directory, ca, FRONT_PROXY_USER);
  return {
    "proxy-client-cert-file": certFile,
    "proxy-client-key-file": keyFile,
    "requestheader-client-ca-file": ca.certFile,
    "requestheader-allowed-names": FRONT_PROXY_USER,
    "requestheader-username-headers": "X-Remote-User",
    "requestheader-group-headers": "X-Remote-Group",
    "requestheader-extra-headers-prefix": "X-Remote-Extra-",
  };
}

/** Creates the CRDs, and resolves when each is served. */
export async function installCrds(api: ApiClient, crds: readonly Manifest[]): Promise<void> {
  await Promise.all(
    crds.map(async (crd) => {
      await api.apply(crd);
      const { group, names, versions } = crd.spec as CrdSpec;
      const version = versions.find(({ storage }) => storage)?.name ?? "";
      await waitUntil(`${crd.metadata.name} to be served`, async () =>
        (await api.send("GET", `/apis/${group}/${version}`)).includes(`"${names.plural}"`),
      );
    }),
  );
}

interface CrdSpec {
  readonly group: string;
  readonly names: { readonly plural: string };
  readonly versions: readonly { readonly name: string; readonly storage: boolean }[];
}

/** Sends each API group to the port of its server, and resolves when clients can discover them. */
export async function routeGroups({ api, gate }: ApiServer, ports: Record<Route["server"], number>): Promise<void> {
  for (const port of Object.values(ports)) gate.allow(port);
  await keepAvailable(api);
  await api.apply({ apiVersion: "v1", kind: "Namespace", metadata: { name: API_SERVICE.namespace } });
  const spec = { type: "ExternalName", externalName: "localhost" };
  await api.apply({ apiVersion: "v1", kind: "Service", metadata: API_SERVICE, spec });
  await Promise.all(ROUTES.map((route) => api.apply(apiService(route, ports[route.server], api.access.ca))));
  await waitUntil("Cozystack's API groups to be discovered", async () => {
    await Promise.all(ROUTES.map(({ group, version }) => api.send("GET", `/apis/${group}/${version}`)));
    const discovery = await api.discovery();
    const published = await api.send("GET", "/openapi/v3");
    const isListed = ROUTES.every(({ group }) => discovery.includes(group));
    return isListed && !discovery.includes('"Stale"') && published.includes(API_GROUP);
  });
}

/**
 * Keeps these APIServices marked available. kube-apiserver probes them every 30 seconds and answers 503 after one
 * slow probe, which would fail deploys at random on a busy machine. A server that really exits stops the sandbox.
 */
async function keepAvailable(api: ApiClient): Promise<void> {
  const resourceNames = ROUTES.map(({ group, version }) => `${version}.${group}`);
  const rule = { apiGroups: ["*"], apiVersions: ["*"], resources: ["apiservices/status"], operations: ["UPDATE"] };
  await installValidation(api, "sandbox-availability", {
    matchConstraints: { resourceRules: [{ ...rule, resourceNames }] },
    validations: [{ expression: "object.status.conditions.all(condition, condition.status == 'True')" }],
  });
}

function apiService({ group, version }: Route, port: number, ca: string): Manifest {
  return {
    apiVersion: "apiregistration.k8s.io/v1",
    kind: "APIService",
    metadata: { name: `${version}.${group}` },
    spec: {
      group,
      version,
      groupPriorityMinimum: 1000,
      versionPriority: 15,
      service: { ...API_SERVICE, port },
      caBundle: base64(ca),
    },
  };
}
