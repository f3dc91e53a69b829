import { API_VERSION } from "../../platform/devspace";
import type { Kubectl } from "./kubectl";
import { ignoring } from "./managed-cluster";

export interface TenantKind {
  readonly kind: string;
  /** The plural. */
  readonly name: string;
}

/** The kinds that the cloud serves, whether or not the caller may create them. */
export async function servedKinds(kubectl: Kubectl): Promise<TenantKind[]> {
  const list = await kubectl.get<{ resources: TenantKind[] }>(`/apis/${API_VERSION}`).catch(ignoring(/\(NotFound\)/));
  return list?.resources.filter(({ name }) => !name.includes("/")) ?? [];
}

/** Kinds that are served beside the applications, and whose objects belong to the tenant's own chart. */
export const PLATFORM_MODULES = [
  "BootBox",
  "Etcd",
  "ExternalDNS",
  "Gateway",
  "Info",
  "Ingress",
  "Monitoring",
  "SeaweedFS",
];
