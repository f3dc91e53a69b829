import { createHash } from "node:crypto";
import { nodeGroupsOf, type NodeOwner } from "../../core/platform/health/node-versions";
import { type ApiClient, type Manifest, pathOf } from "../api-client";

/** The fewest nodes that a `Kubernetes` or `KubernetesNodes` object can have. A new version gives them new names. */
export function nodesOf(object: NodeOwner): Manifest[] {
  const kubeletVersion = `${String(object.spec?.version)}.0`;
  const machineSet = createHash("sha256").update(kubeletVersion).digest("hex").slice(0, 5);
  return nodeGroupsOf(object).flatMap(({ prefix, minReplicas }) =>
    Array.from({ length: minReplicas }, (_, index) => ({
      apiVersion: "v1",
      kind: "Node",
      metadata: { name: `${prefix}${machineSet}-${String(index).padStart(5, "0")}` },
      status: { nodeInfo: { kubeletVersion }, conditions: [{ type: "Ready", status: "True" }] },
    })),
  );
}

/** The Node objects of one managed cluster, by the release that brings them. No machine is behind them. */
export class Nodes {
  private readonly wanted = new Map<string, readonly Manifest[]>();
  private readonly written = new Set<string>();
  private queue = Promise.resolve();
  private api?: ApiClient;

  set(release: string, nodes: readonly Manifest[]): Promise<void> {
    this.wanted.set(release, nodes);
    return this.write();
  }

  /** Writes the nodes to a cluster that has just started. `undefined` means that the cluster has stopped. */
  connect(api: ApiClient | undefined): Promise<void> {
    this.api = api;
    this.written.clear();
    return this.write();
  }

  private write(): Promise<void> {
    const writing = this.queue.then(() => this.api && this.writeTo(this.api));
    this.queue = writing.catch(() => undefined);
    return writing;
  }

  private async writeTo(api: ApiClient): Promise<void> {
    const wanted = new Map([...this.wanted.values()].flat().map((node) => [pathOf(node), node]));
    for (const [path, node] of wanted) {
      // Unlike other kinds, a Node is created with its status.
      if (!this.written.has(path)) await api.send("POST", "/api/v1/nodes", node);
      this.written.add(path);
    }
    for (const path of this.written) {
      if (wanted.has(path)) continue;
      await api.remove(path);
      this.written.delete(path);
    }
  }
}

/** The nodes of every cluster. A pool may come before its cluster, and may outlive it. */
export class NodeRegistry {
  private readonly clusters = new Map<string, Nodes>();

  of(namespace: string, cluster: string): Nodes {
    const key = `${namespace}/${cluster}`;
    const nodes = this.clusters.get(key) ?? new Nodes();
    this.clusters.set(key, nodes);
    return nodes;
  }
}
