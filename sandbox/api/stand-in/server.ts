import type { IncomingMessage, ServerResponse } from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { messageOf } from "../../../core/basics/user-error";
import { API_GROUP } from "../../../core/platform/devspace";
import type { Platform } from "../../../core/platform/releases";
import { type ApiClient, ApiError, type Manifest } from "../../api-client";
import { listen } from "../../servers/server";
import { type ApiHome, installCrds } from "../aggregation";
import { type Definition, servedApplications } from "../definitions";
import { CORE_GROUP, HELM_API_VERSION, MONITOR_API_VERSION } from "../helm-release";
import { serveApplications } from "./applications";
import { Cache } from "./cache";
import { serveTenantNamespaces, serveTenantSecrets } from "./core-group";
import { discoveryDocuments } from "./discovery";
import { type Answer, type ApiRequest, badRequest, noSuchResource, StatusError } from "./request";
import { Store } from "./store";

const RESOURCE_PATH = /^\/apis\/([^/]+)\/v1alpha1(?:\/namespaces\/([^/]+))?\/([^/]+)(?:\/([^/]+))?$/;

/** Starts the stand-in for Cozystack's API server, and returns its port. */
export async function startStandIn(
  { certificates: { ca, serving }, api }: ApiHome,
  platform: Platform,
  definitions: readonly Definition[],
): Promise<number> {
  await installCrds(api, [
    openCrd(HELM_API_VERSION, "HelmRelease"),
    openCrd(MONITOR_API_VERSION, "WorkloadMonitor"),
    openCrd(MONITOR_API_VERSION, "Workload"),
    ...(definitions.length > 0 ? [openCrd(MONITOR_API_VERSION, "ApplicationDefinition", "Cluster")] : []),
  ]);
  await Promise.all(definitions.map(({ manifest }) => api.apply(manifest)));
  const kinds = servedApplications(platform, definitions);
  const cache = new Cache(api);
  const storeOf = ({ plural, namespace }: ApiRequest): Store | undefined => {
    const kind = kinds.find((served) => served.plural === plural);
    return kind && new Store(api, platform, kind, cache, namespace);
  };
  const documents = discoveryDocuments(platform, kinds);
  // No idle timeout: the only caller, kube-apiserver, keeps idle connections longer than Node's default.
  const options = { ca: ca.cert, cert: serving.cert, key: serving.key, requestCert: true, keepAliveTimeout: 0 };
  const server = https.createServer(options, (incoming, response) => {
    const url = new URL(incoming.url ?? "", "https://localhost");
    const gone = new AbortController();
    response.on("close", () => gone.abort());
    void respond(response, async () => {
      const document = documents.get(url.pathname);
      return document ? { body: document } : route(api, storeOf, ...(await readRequest(incoming, url, gone.signal)));
    });
  });
  return listen(server);
}

function route(
  api: ApiClient,
  storeOf: (request: ApiRequest) => Store | undefined,
  group: string,
  request: ApiRequest,
): Promise<Answer> {
  const { plural } = request;
  if (group === CORE_GROUP && plural === "tenantsecrets") return serveTenantSecrets(api, request);
  if (group === CORE_GROUP && plural === "tenantnamespaces") return serveTenantNamespaces(api, request);
  const store = group === API_GROUP ? storeOf(request) : undefined;
  if (!store) throw noSuchResource();
  return serveApplications(store, request);
}

async function readRequest(incoming: IncomingMessage, url: URL, signal: AbortSignal): Promise<[string, ApiRequest]> {
  const [, group, namespace, plural, name] = RESOURCE_PATH.exec(url.pathname) ?? [];
  if (!group || !plural) throw noSuchResource();
  const { method = "GET", headers, headersDistinct } = incoming;
  const user = { name: headersDistinct["x-remote-user"]?.[0] ?? "", groups: headersDistinct["x-remote-group"] ?? [] };
  const body = await text(incoming);
  return [group, { method, plural, namespace, name, query: url.searchParams, headers, body, user, signal }];
}

async function respond(response: ServerResponse, serve: () => Promise<Answer>): Promise<void> {
  const answer = await serve().catch(refusal);
  response.setHeader("content-type", "application/json");
  if ("body" in answer) {
    response.writeHead(answer.code ?? 200).end(JSON.stringify(answer.body));
    return;
  }
  response.flushHeaders();
  for await (const event of answer.events) response.write(`${JSON.stringify(event)}\n`);
  response.end();
}

function refusal(error: unknown): Answer {
  if (error instanceof StatusError) return { code: error.code, body: error.status() };
  // kube-apiserver parses selectors for us, so pass on its 400 for a bad selector.
  if (error instanceof ApiError && error.status === 400) return refusal(badRequest(error.body));
  return refusal(new StatusError(500, undefined, messageOf(error)));
}

/** A CRD that stores any object. */
function openCrd(apiVersion: string, kind: string, scope = "Namespaced"): Manifest {
  const [group = "", name] = apiVersion.split("/");
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const versions = [{ name, served: true, storage: true, schema, subresources: { status: {} } }];
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope, names: { kind, plural }, versions },
  };
}
