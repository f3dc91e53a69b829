import type { ApiClient, Resource } from "../api-client";

interface Workload extends Resource {
  readonly spec: { readonly replicas?: number };
  readonly status?: { readonly observedGeneration?: number };
}

/** The kubectl provider misses a rollout that ends before it has started to watch, and then waits in vain. */
const ROLLOUT_MS = 2000;

/** For each kind of workload, its status when `ready` of the `wanted` pods run the newest template. */
const STATUS: Record<string, (wanted: number, ready: number, generation: number) => object> = {
  deployments: (wanted, ready) => ({
    replicas: wanted,
    updatedReplicas: wanted,
    readyReplicas: ready,
    availableReplicas: ready,
    unavailableReplicas: wanted - ready,
    conditions:
      ready === wanted
        ? [
            condition("Available", "True", "MinimumReplicasAvailable", "Deployment has minimum availability."),
            condition("Progressing", "True", "NewReplicaSetAvailable", "The ReplicaSet has successfully progressed."),
          ]
        : [
            condition(
              "Available",
              "False",
              "MinimumReplicasUnavailable",
              "Deployment does not have minimum availability.",
            ),
            condition("Progressing", "True", "ReplicaSetUpdated", "The ReplicaSet is progressing."),
          ],
  }),
  statefulsets: (wanted, ready, generation) => ({
    replicas: wanted,
    currentReplicas: wanted,
    updatedReplicas: wanted,
    readyReplicas: ready,
    availableReplicas: ready,
    currentRevision: `revision-${generation}`,
    updateRevision: `revision-${generation}`,
  }),
  daemonsets: (wanted, ready) => ({
    desiredNumberScheduled: wanted,
    currentNumberScheduled: wanted,
    updatedNumberScheduled: wanted,
    numberReady: ready,
    numberAvailable: ready,
    numberUnavailable: wanted - ready,
  }),
};

function condition(type: string, status: string, reason: string, message: string): object {
  return { type, status, reason, message };
}

/** No pod runs in a managed cluster, so this reports each workload as rolled out, unless it is held back. */
export class Rollouts {
  constructor(
    private readonly api: ApiClient,
    private readonly isHeld: (name: string) => boolean,
  ) {
    for (const plural of Object.keys(STATUS)) {
      void api.watch(`/apis/apps/v1/${plural}`, (object) => {
        const workload = object as Workload;
        const isNew = workload.status?.observedGeneration !== workload.metadata.generation;
        setTimeout(() => void this.report(plural, workload), isNew ? ROLLOUT_MS : 0);
      });
    }
  }

  /** Looks at every workload again. */
  async review(): Promise<void> {
    for (const plural of Object.keys(STATUS)) {
      for (const workload of await this.api.list<Workload>(`/apis/apps/v1/${plural}`))
        await this.report(plural, workload);
    }
  }

  /** Writing the status that a workload already has changes nothing, so the watch comes to rest. */
  private async report(plural: string, { metadata, spec }: Workload): Promise<void> {
    const { namespace, name, generation, resourceVersion } = metadata;
    const wanted = spec.replicas ?? 1;
    const counts = STATUS[plural]?.(wanted, this.isHeld(name) ? 0 : wanted, generation);
    const patch = { metadata: { resourceVersion }, status: { ...counts, observedGeneration: generation } };
    // It fails when the workload has changed since, which the watch reports next, or when the cluster is going.
    await this.api
      .merge(`/apis/apps/v1/namespaces/${namespace}/${plural}/${name}/status`, patch)
      .catch(() => undefined);
  }
}
