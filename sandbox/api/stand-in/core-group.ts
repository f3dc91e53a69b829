import type { ApiClient, Resource } from "../../api-client";
import { groupOf, ROLES, serviceAccountOf } from "../../users";
import { CORE_GROUP, TENANT_RESOURCE_LABEL } from "../helm-release";
import { type Answer, type ApiRequest, isWatch, methodNotAllowed, notFound, StatusError } from "./request";

const apiVersion = `${CORE_GROUP}/v1alpha1`;

interface Secret extends Resource {
  readonly type: string;
  readonly data?: object;
}

/** The Secrets that the platform has marked as the tenant's. */
export async function serveTenantSecrets(api: ApiClient, request: ApiRequest): Promise<Answer> {
  const scope = request.namespace === undefined ? "" : `/namespaces/${request.namespace}`;
  const labelSelector = [`${TENANT_RESOURCE_LABEL}=true`, request.query.get("labelSelector")].filter(Boolean).join();
  const secrets = await api.list<Secret>(
    `/api/v1${scope}/secrets?${new URLSearchParams({ labelSelector }).toString()}`,
  );
  const items = secrets.map(({ metadata, type, data }) => {
    const labels = { ...metadata.labels, [TENANT_RESOURCE_LABEL]: undefined };
    // The real API's stringData is base64 too.
    return { metadata: { ...metadata, labels, managedFields: undefined }, type, data, stringData: data };
  });
  return answer("TenantSecret", items, request);
}

/** The namespaces in which the user holds a role. */
export async function serveTenantNamespaces(api: ApiClient, request: ApiRequest): Promise<Answer> {
  const { name, user, plural } = request;
  const isMember = (namespace: string): boolean =>
    user.name === serviceAccountOf(namespace) ||
    ["system:masters", ...ROLES.map((role) => groupOf(namespace, role))].some((group) => user.groups.includes(group));
  if (name?.startsWith("tenant-") && !isMember(name)) {
    throw new StatusError(403, "Forbidden", `${plural}.${CORE_GROUP} "${name}" is forbidden: access denied`);
  }
  const items = (await api.list("/api/v1/namespaces"))
    .filter(({ metadata }) => metadata.name.startsWith("tenant-") && isMember(metadata.name))
    .map(({ metadata }) => ({ metadata }));
  return answer("TenantNamespace", items, request);
}

function answer(kind: string, all: readonly { metadata: { name: string } }[], request: ApiRequest): Answer {
  const { method, plural, name } = request;
  if (method !== "GET" || isWatch(request)) throw methodNotAllowed();
  const items = all.map((item) => ({ apiVersion, kind, ...item }));
  if (name === undefined) return { body: { apiVersion, kind: `${kind}List`, metadata: {}, items } };
  const found = items.find(({ metadata }) => metadata.name === name);
  if (!found) throw notFound(CORE_GROUP, plural, name);
  return { body: found };
}
