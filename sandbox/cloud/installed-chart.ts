import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../core/basics/user-error";
import type { Fields } from "../../core/basics/values";
import { findKind } from "../../core/platform/catalogue";
import { clusterOf, hasNodes } from "../../core/platform/health/node-versions";
import type { Instance } from "../../core/platform/kind";
import { instanceOf } from "../../core/platform/outputs/outputs";
import { atLeast, type Platform } from "../../core/platform/releases";
import { type ApiClient, type Manifest, pathOf } from "../api-client";
import { applicationLabels } from "../api/helm-release";
import type { Machines } from "../machines/machines";
import type { Services } from "../services/services";
import type { Attempt } from "./conditions";
import type { Faults } from "./faults";
import { type ClusterHome, ManagedCluster } from "./managed-cluster";
import { isMachineOff, type Monitor, monitorManifest, monitorsOf } from "./monitors";
import { type NodeRegistry, type Nodes, nodesOf } from "./nodes";
import type { Owner } from "./owner";
import { type Delayed, ReleaseSecrets } from "./secrets";
import { hasEtcd } from "./tenants";

/** What releases are installed into. */
export interface Cloud {
  readonly api: ApiClient;
  readonly platform: Platform;
  readonly clusters: ClusterHome;
  readonly nodes: NodeRegistry;
  readonly services: Services;
  readonly machines: Machines;
}

/** Why Helm fails on a spec: at once, or after a timeout. */
interface Failure {
  readonly message: string;
  readonly isTimeout?: boolean;
}

/** Stands in for an object's Helm release. It holds Secrets, monitors, and any cluster, server or machine. */
export class InstalledChart {
  /** The last revision that succeeded. */
  revision = 0;
  /** Why the last rendered spec will fail, if it will. */
  failure?: Failure;
  private readonly secrets: ReleaseSecrets;
  private readonly cluster?: ManagedCluster;
  private rendered: { secrets: readonly Delayed[]; monitors: readonly Monitor[] } = { secrets: [], monitors: [] };
  private instance?: Instance<Fields>;
  private pool?: { readonly cluster: Nodes; readonly nodes: readonly Manifest[] };
  private readonly written = new Map<string, Manifest>();

  constructor(
    private readonly cloud: Cloud,
    private readonly owner: Owner,
  ) {
    this.secrets = new ReleaseSecrets(owner.namespace);
    if (owner.kind === "Kubernetes")
      this.cluster = new ManagedCluster(cloud.clusters, randomUUID(), cloud.nodes.of(owner.namespace, owner.name));
  }

  nextAttempt(): Attempt {
    const { namespace, name, release } = this.owner;
    return {
      namespace,
      release,
      chart: release.slice(0, -name.length - 1) || release,
      revision: this.revision + 1,
      action: this.revision === 0 ? "install" : "upgrade",
    };
  }

  /** Renders the objects that `write` will write. A kind that this package does not know renders nothing. */
  async render(values: Fields): Promise<void> {
    const { api, platform } = this.cloud;
    const { namespace, name, release } = this.owner;
    const kind = findKind(this.owner.kind);
    this.failure = undefined;
    if (!kind) return;
    if (this.cluster && !(await hasEtcd(api, namespace))) {
      // The chart renders no cluster. From 1.6, one of its hooks then waits for the kubeconfig.
      if (atLeast(platform, "1.6")) this.failure = { message: "timed out waiting for the condition", isTimeout: true };
      return;
    }
    const kubeconfig = await this.cluster?.kubeconfig();
    try {
      const instance = instanceOf(kind, name, values, platform);
      const secrets = this.secrets.render(kind, instance, { kubeconfig, isUpgrade: this.revision > 0 });
      this.rendered = { secrets, monitors: monitorsOf(kind.kind, instance) };
      this.instance = instance;
      if (hasNodes(kind.kind)) {
        const object = { kind: kind.kind, metadata: { name }, spec: instance.spec };
        this.pool = { cluster: this.cloud.nodes.of(namespace, clusterOf(object)), nodes: nodesOf(object) };
      }
      // From 1.5, Helm waits for the machine to be ready. An install passes, as the machine has no status yet.
      if (kind.kind === "VMInstance" && isMachineOff(instance.spec) && atLeast(platform, "1.5") && this.revision > 0) {
        const message = `timeout waiting for: [VirtualMachine/${namespace}/${release} status: 'InProgress']`;
        this.failure = { message, isTimeout: true };
      }
    } catch (error) {
      this.failure = { message: `values don't meet the specifications of the schema: ${messageOf(error)}` };
    }
  }

  /** Writes what is due. `hasRunFor` tells whether the newest spec was released at least so many seconds ago. */
  async write(faults: Faults, hasRunFor: (seconds: number) => boolean): Promise<void> {
    const { namespace, kind, name } = this.owner;
    await this.cluster?.holdRollouts(faults.holdRollout ?? []);
    if (!faults.holdNodes) await this.pool?.cluster.set(this.owner.release, this.pool.nodes);
    const secrets = this.rendered.secrets.flatMap(({ manifest, seconds, placeholder }) => {
      if (hasRunFor(Math.max(seconds, faults.slowSecrets ?? 0))) return manifest;
      return this.written.get(pathOf(manifest)) ?? placeholder ?? [];
    });
    // During an upgrade, the old pods keep the monitors operational.
    const isUp =
      faults.slowWorkloads === undefined ? this.revision > 0 || hasRunFor(0) : hasRunFor(faults.slowWorkloads);
    const metadata = { namespace, labels: applicationLabels(kind, name) };
    await this.keepOnly([...secrets, ...this.rendered.monitors.map((one) => monitorManifest(one, metadata, isUp))]);
  }

  /** Brings the object's server or machine to the rendered spec. Resolves to the reason if that fails. */
  async run(): Promise<string | undefined> {
    const { cloud, owner, instance } = this;
    if (!instance) return undefined;
    try {
      cloud.machines.apply(owner, instance.spec);
      await cloud.services.apply(owner, instance, this.secrets.values);
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  async uninstall(): Promise<void> {
    this.cloud.machines.remove(this.owner);
    await this.cloud.services.remove(this.owner);
    await this.keepOnly([]);
    await this.pool?.cluster.set(this.owner.release, []);
    await this.cluster?.stop();
  }

  private async keepOnly(manifests: readonly Manifest[]): Promise<void> {
    const { api } = this.cloud;
    const wanted = new Map(manifests.map((manifest) => [pathOf(manifest), manifest]));
    for (const path of this.written.keys()) {
      if (wanted.has(path)) continue;
      await api.remove(path);
      this.written.delete(path);
    }
    for (const [path, manifest] of wanted) {
      if (isDeepStrictEqual(this.written.get(path), manifest)) continue;
      const { status, ...rest } = manifest;
      await api.apply(rest);
      if (status) await api.merge(`${path}/status`, { status });
      this.written.set(path, manifest);
    }
  }
}
