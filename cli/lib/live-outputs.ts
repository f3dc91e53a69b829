import type { Instance, Kind } from "../../core/platform/kind";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { type Endpoint, endpointOf, instanceOf } from "../../core/platform/outputs/outputs";
import type { Platform } from "../../core/platform/releases";
import { type Fields, isFields, mapValues } from "../../core/basics/values";

/**
 * Computes one of a kind's outputs for a live object. The cloud stores any spec, so a malformed spec falls back to the
 * defaults.
 */
export function liveOutput<T>(
  kind: Kind,
  object: LiveObject,
  platform: Platform,
  read: (instance: Instance<Fields>) => T,
): T {
  const { name } = object.metadata;
  try {
    return read(instanceOf(kind, name, isFields(object.spec) ? object.spec : {}, platform));
  } catch (error) {
    if (error instanceof TypeError) return read(instanceOf(kind, name, {}, platform));
    throw error;
  }
}

/** The object's in-cluster endpoints by role. */
export function liveEndpoints(kind: Kind, object: LiveObject, platform: Platform): Record<string, Endpoint> {
  const services = liveOutput(kind, object, platform, (instance) => kind.services?.(instance) ?? {});
  return mapValues(services, (service) => endpointOf(service, object.metadata.namespace ?? ""));
}

export function addressOf({ host, port }: Endpoint): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}
