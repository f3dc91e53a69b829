import { randomBytes } from "node:crypto";
import type { Instance, Kind, ReadableSecret } from "../../platform/kind";
import { endpointOf } from "../../platform/outputs";
import { type Fields, mapValues, valueAt } from "../../platform/values";
import type { Manifest } from "../api-client";
import { base64 } from "../kubeconfig";
import { CORE_GROUP } from "./kinds";
import { secretAccess } from "./tenants";

/** The Secrets of one release. Like a chart, it keeps each password for as long as the spec has a place for it. */
export class ReleaseSecrets {
  private values = new Map<string, Readonly<Record<string, string>>>();

  constructor(
    private readonly kind: Kind,
    private readonly namespace: string,
  ) {}

  /** The Secrets for a spec, and what makes them readable. */
  render(instance: Instance<Fields>, kubeconfig: string | undefined): Manifest[] {
    const { namespace } = this;
    const secrets = Object.values(this.kind.secrets?.(instance) ?? {}).filter(({ keys }) => keys.length > 0);
    this.values = new Map(
      secrets.map((secret) => {
        const given = secret.name.endsWith("-kubeconfig") ? kubeconfig : undefined;
        const entries = secret.keys.map((key) => [key, given ?? this.valueOf(secret, key, instance)] as const);
        return [secret.name, Object.fromEntries(entries)];
      }),
    );

    const manifests = [...this.values].flatMap(([name, values]) => {
      const common = { metadata: { name, namespace }, type: "Opaque", data: mapValues(values, base64) };
      return [
        { apiVersion: "v1", kind: "Secret", ...common },
        // The real API's stringData is base64 too.
        { apiVersion: `${CORE_GROUP}/v1alpha1`, kind: "TenantSecret", ...common, stringData: common.data },
      ];
    });
    const readable = secrets.filter((secret) => !secret.tenantSecretsOnly).map(({ name }) => name);
    // A rule without names would open every Secret of the namespace.
    return readable.length > 0 ? [...manifests, ...secretAccess(namespace, instance.release, readable)] : manifests;
  }

  private valueOf(secret: ReadableSecret, key: string, instance: Instance<Fields>): string {
    const given = secret.keyedByUser ? valueAt(instance.spec, ["users", key, "password"]) : this.address(key, instance);
    if (typeof given === "string" && given !== "") return given;
    const kept = valueAt(this.values.get(secret.name), [key]);
    return typeof kept === "string" ? kept : randomBytes(8).toString("hex");
  }

  private address(key: string, instance: Instance<Fields>): string | undefined {
    const service = this.kind.services?.(instance).primary;
    if (!service || (key !== "host" && key !== "port")) return undefined;
    return String(endpointOf(service, this.namespace)[key]);
  }
}
