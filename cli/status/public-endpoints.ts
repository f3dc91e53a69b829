import { parentOf } from "../../core/platform/health/parts";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { objectKey } from "../../core/contract/keys";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import type { Kubectl } from "../../client/api/kubectl";
import { ignoring } from "../../client/api/failures";

interface Service {
  readonly spec?: { readonly ports?: readonly { readonly port: number }[] };
  readonly status?: {
    readonly loadBalancer?: { readonly ingress?: readonly { readonly ip?: string; readonly hostname?: string }[] };
  };
}

/** Where a Service's load balancer answers. */
export function publicEndpointsOf(service: LiveObject): Endpoint[] {
  const { spec, status } = service as Service;
  const hosts = status?.loadBalancer?.ingress?.flatMap(({ ip, hostname }) => ip ?? hostname ?? []) ?? [];
  const ports = new Set(spec?.ports?.map(({ port }) => port));
  return hosts.flatMap((host) => [...ports].map((port) => ({ host, port })));
}

/** The public endpoints by object key. They are read from the Services, which the platform labels with their object. */
export async function publicEndpointsByKey(kubectl: Kubectl, tenant: string): Promise<Map<string, Endpoint[]>> {
  const services = await kubectl
    .get<{ items: LiveObject[] }>(`/api/v1/namespaces/${tenant}/services`)
    .catch(ignoring("forbidden"));
  const found = new Map<string, Endpoint[]>();
  for (const service of services?.items ?? []) {
    const parent = parentOf(service);
    if (!parent) continue;
    const key = objectKey(parent.kind, parent.name);
    found.set(key, [...(found.get(key) ?? []), ...publicEndpointsOf(service)]);
  }
  return found;
}
