import { API_GROUP } from "../../platform/devspace";
import { type LiveObject, objectKey } from "../../platform/live-object";
import type { Endpoint } from "../../platform/outputs";
import type { Kubectl } from "../cluster/kubectl";
import { ignoring } from "../cluster/managed-cluster";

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

/** A public address is only on a Service, which the platform labels with the object that it belongs to. */
export async function publicEndpointsByKey(kubectl: Kubectl, tenant: string): Promise<Map<string, Endpoint[]>> {
  const services = await kubectl
    .get<{ items: LiveObject[] }>(`/api/v1/namespaces/${tenant}/services`)
    .catch(ignoring(/\(Forbidden\)/));
  const found = new Map<string, Endpoint[]>();
  for (const service of services?.items ?? []) {
    const label = (field: string): string => service.metadata.labels?.[`${API_GROUP}/application.${field}`] ?? "";
    const key = objectKey(label("kind"), label("name"));
    found.set(key, [...(found.get(key) ?? []), ...publicEndpointsOf(service)]);
  }
  return found;
}
