import { randomBytes } from "node:crypto";
import { type Fields, mapValues, valueAt } from "../../core/basics/values";
import type { Instance, Kind, ReadableSecret } from "../../core/platform/kind";
import { endpointOf } from "../../core/platform/outputs/outputs";
import { atLeast } from "../../core/platform/releases";
import type { Manifest } from "../api-client";
import { TENANT_RESOURCE_LABEL } from "../api/helm-release";
import { base64 } from "../kubeconfig";
import { secretAccess } from "./tenants";

/** How long after `Ready` an operator, a child release or a hook writes a Secret. */
const LATE_SECONDS = 2;

type Values = Readonly<Record<string, string>>;

/** An object that is written `seconds` after `Ready`, and the placeholder that is written until then. */
export interface Delayed {
  readonly manifest: Manifest;
  readonly seconds: number;
  readonly placeholder?: Manifest;
}

interface Circumstances {
  /** The admin kubeconfig, for a `Kubernetes` object. */
  readonly kubeconfig?: string;
  readonly isUpgrade: boolean;
}

/** The Secrets of one release. Like a chart, it keeps each generated password while its user is in the spec. */
export class ReleaseSecrets {
  /** The values of each Secret, by its name. */
  values: ReadonlyMap<string, Values> = new Map();

  constructor(private readonly namespace: string) {}

  /** The Secrets for a spec, and the roles that make them readable by name. */
  render(kind: Kind, instance: Instance<Fields>, { kubeconfig, isUpgrade }: Circumstances): Delayed[] {
    const secrets = Object.values(kind.secrets?.(instance) ?? {}).filter(({ keys }) => keys.length > 0);
    this.values = new Map(
      secrets.map((secret) => {
        const entries = secret.keys.map(
          (key) => [key, kubeconfig ?? this.valueOf(kind, secret, key, instance)] as const,
        );
        return [secret.name, Object.fromEntries(entries)];
      }),
    );
    // MongoDB's chart copies these from the operator's Secret, which does not exist yet when it is installed.
    const unknown: Values = kind.kind === "MongoDB" && !isUpgrade ? { password: "", uri: "" } : {};
    const delayed = [...this.values].map(([name, values]) => ({
      manifest: this.secret(name, { ...values, ...unknown }),
      seconds: isLate(kind, name, instance) ? LATE_SECONDS : 0,
      placeholder: isOidcKubeconfig(kind, name)
        ? this.secret(name, { kubeconfig: "# not filled in yet\n" })
        : undefined,
    }));
    return [...delayed, ...this.access(kind, instance, secrets).map((manifest) => ({ manifest, seconds: 0 }))];
  }

  private secret(name: string, values: Values): Manifest {
    const metadata = { name, namespace: this.namespace, labels: { [TENANT_RESOURCE_LABEL]: "true" } };
    return { apiVersion: "v1", kind: "Secret", metadata, type: "Opaque", data: mapValues(values, base64) };
  }

  private access({ kind }: Kind, { release }: Instance<Fields>, secrets: readonly ReadableSecret[]): Manifest[] {
    const isHarbor = kind === "Harbor";
    const names = secrets.filter((secret) => isHarbor || !secret.tenantSecretsOnly).map(({ name }) => name);
    // A rule without names would open every Secret of the namespace.
    return names.length === 0 ? [] : secretAccess(this.namespace, release, names, isHarbor ? "super-admin" : "use");
  }

  private valueOf(kind: Kind, secret: ReadableSecret, key: string, instance: Instance<Fields>): string {
    const given = secret.keyedByUser
      ? valueAt(instance.spec, ["users", key, "password"])
      : this.address(kind, key, instance);
    if (typeof given === "string" && given !== "") return given;
    const kept = valueAt(this.values.get(secret.name), [key]);
    return typeof kept === "string" ? kept : randomBytes(8).toString("hex");
  }

  private address(kind: Kind, key: string, instance: Instance<Fields>): string | undefined {
    const service = kind.services?.(instance).primary;
    if (!service || (key !== "host" && key !== "port")) return undefined;
    return String(endpointOf(service, this.namespace)[key]);
  }
}

/** Whether the Secret is written by something other than the chart, which `Ready` does not wait for. */
function isLate(kind: Kind, name: string, { platform }: Instance<Fields>): boolean {
  if (kind.kind === "Kubernetes") return isOidcKubeconfig(kind, name) || !atLeast(platform, "1.6");
  if (kind.kind === "RabbitMQ") return name.endsWith("-default-user");
  return ["Bucket", "Kafka", "Qdrant"].includes(kind.kind);
}

function isOidcKubeconfig({ kind }: Kind, name: string): boolean {
  return kind === "Kubernetes" && name.endsWith("-oidc-kubeconfig");
}
