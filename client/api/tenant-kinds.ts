import type { ServedKind } from "../../core/kubernetes/built-in-kinds";
import { API_VERSION } from "../../core/platform/devspace";
import { apiVersionOf, TENANT_API_VERSIONS } from "../../core/platform/groups";
import { Discovery } from "./discovery";
import { ClusterError, ignoring } from "./failures";
import type { Kubectl } from "./kubectl";

/** The kinds that the cloud serves in these API versions, whether or not the caller may read them. */
export async function servedKinds(kubectl: Kubectl, apiVersions = TENANT_API_VERSIONS): Promise<ServedKind[]> {
  const discovery = new Discovery(kubectl);
  const lists = await Promise.all(apiVersions.map((apiVersion) => discovery.kindsIn(apiVersion)));
  const served = lists.flat().filter(({ kind, apiVersion }) => apiVersionOf(kind) === apiVersion);
  // Every cloud has applications. Without them the API is starting or is another one, and that is no empty tenant.
  if (apiVersions.includes(API_VERSION) && !served.some(({ apiVersion }) => apiVersion === API_VERSION)) {
    throw new ClusterError(`this API does not serve ${API_VERSION}`, kubectl.stack, undefined, "unavailable");
  }
  return served;
}

/** The OpenAPI document of the served kinds, if the cloud publishes it. */
export function readSchemas(kubectl: Kubectl): Promise<unknown> {
  return kubectl.get(`/openapi/v3/apis/${API_VERSION}`).catch(ignoring("unserved", "forbidden"));
}
