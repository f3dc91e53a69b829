import { API_VERSION } from "../../core/platform/devspace";
import { apiVersionOf, TENANT_API_VERSIONS } from "../../core/platform/groups";
import type { Kubectl } from "./kubectl";
import { ignoring } from "./failures";

export interface TenantKind {
  readonly kind: string;
  /** The plural. */
  readonly name: string;
}

/** The kinds that the cloud serves, whether or not the caller may create them. */
export async function servedKinds(kubectl: Kubectl): Promise<TenantKind[]> {
  return (await Promise.all(TENANT_API_VERSIONS.map((apiVersion) => kindsIn(kubectl, apiVersion)))).flat();
}

async function kindsIn(kubectl: Kubectl, apiVersion: string): Promise<TenantKind[]> {
  const list = await kubectl.get<{ resources: TenantKind[] }>(`/apis/${apiVersion}`).catch(ignoring(/\(NotFound\)/));
  return list?.resources.filter(({ kind, name }) => !name.includes("/") && apiVersionOf(kind) === apiVersion) ?? [];
}

/** The OpenAPI document of the served kinds, if the cloud publishes it. */
export function readSchemas(kubectl: Kubectl): Promise<unknown> {
  return kubectl.get(`/openapi/v3/apis/${API_VERSION}`).catch(ignoring(/\((NotFound|Forbidden)\)/));
}
