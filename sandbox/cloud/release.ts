import type { Kind } from "../../platform/kind";
import { instanceOf } from "../../platform/outputs";
import type { Platform } from "../../platform/releases";
import { messageOf } from "../../platform/user-error";
import { isFields } from "../../platform/values";
import { type ApiClient, type Manifest, type Metadata, pathOf } from "../api-client";
import type { Attempt } from "./conditions";
import type { Faults } from "./faults";
import { type ClusterHome, ManagedCluster } from "./managed-cluster";
import { ReleaseSecrets } from "./secrets";

/** What releases are installed into. */
export interface Cloud {
  readonly api: ApiClient;
  readonly platform: Platform;
  readonly clusters: ClusterHome;
}

/** Stands in for an object's Helm release. It holds Secrets, the right to read them and, for `Kubernetes`, a cluster. */
export class Release {
  /** The last revision that succeeded. */
  revision = 0;
  private readonly secrets: ReleaseSecrets;
  private readonly cluster?: ManagedCluster;
  private rendered: readonly Manifest[] = [];
  private written: readonly Manifest[] = [];

  constructor(
    private readonly cloud: Cloud,
    private readonly kind: Kind,
    readonly owner: Metadata,
  ) {
    this.secrets = new ReleaseSecrets(kind, owner.namespace);
    if (kind.kind === "Kubernetes") this.cluster = new ManagedCluster(cloud.clusters, owner.uid);
  }

  nextAttempt(): Attempt {
    return {
      namespace: this.owner.namespace,
      release: this.kind.prefix + this.owner.name,
      chart: this.kind.prefix.replace(/-$/, ""),
      revision: this.revision + 1,
      action: this.revision === 0 ? "install" : "upgrade",
    };
  }

  async setFaults(faults: Faults): Promise<void> {
    await this.cluster?.holdRollouts(faults.holdRollout ?? []);
  }

  /** Works out what `write` writes. Returns the reason if the spec is too malformed for that, as Helm would. */
  async render(spec: unknown): Promise<string | undefined> {
    const kubeconfig = await this.cluster?.kubeconfig();
    try {
      const instance = instanceOf(this.kind, this.owner.name, isFields(spec) ? spec : {}, this.cloud.platform);
      this.rendered = this.secrets.render(instance, kubeconfig);
      return undefined;
    } catch (error) {
      return `values don't meet the specifications of the schema: ${messageOf(error)}`;
    }
  }

  async write(): Promise<void> {
    const { api } = this.cloud;
    const kept = new Set(this.rendered.map(pathOf));
    for (const path of this.written.map(pathOf)) if (!kept.has(path)) await api.remove(path);
    this.written = this.rendered;
    for (const manifest of this.rendered) await api.apply(manifest);
  }

  async uninstall(): Promise<void> {
    this.rendered = [];
    await this.write();
    await this.cluster?.stop();
  }
}
