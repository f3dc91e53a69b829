import { DEVSPACE } from "../devspace";
import type { Instance, Kind, Service } from "../kind";
import type { Platform } from "../releases";
import { effectiveSpec, guarded } from "../spec";
import type { Fields } from "../../basics/values";

/** Where a Service answers inside the cloud's cluster. */
export interface Endpoint {
  readonly host: string;
  readonly port: number;
}

/** The argument of a kind's `services` and `secrets` functions. */
export function instanceOf(kind: Kind, name: string, spec: Fields, platform: Platform): Instance<Fields> {
  return { name, release: kind.prefix + name, spec: guarded(effectiveSpec(kind, spec, platform)), platform };
}

export function endpointOf(service: Service, namespace: string): Endpoint {
  return { host: `${service.name}.${namespace}.svc.${DEVSPACE.clusterDomain}`, port: service.port };
}
