import type { ApiClient, Resource } from "../api-client";

interface Workload extends Resource {
  readonly spec: { readonly replicas?: number };
  readonly status?: { readonly observedGeneration?: number };
}

interface Job extends Resource {
  readonly spec: { readonly suspend?: boolean };
  readonly status?: { readonly conditions?: readonly object[] };
}

const JOBS = "/apis/batch/v1/jobs";

/**
 * How long a rollout takes. The kubectl provider misses a rollout that ends before its watch starts, and then hangs.
 */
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

/** The API accepts a finished Job only with all of these. */
function completion(): object {
  const now = new Date().toISOString();
  const conditions = ["SuccessCriteriaMet", "Complete"].map((type) =>
    condition(type, "True", "CompletionsReached", "Reached expected number of succeeded pods"),
  );
  return { startTime: now, completionTime: now, succeeded: 1, conditions };
}

function condition(type: string, status: string, reason: string, message: string): object {
  return { type, status, reason, message };
}

/** No pod runs in a managed cluster, so this reports each workload as rolled out and each Job as complete, unless it is held back. */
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
    void api.watch(JOBS, (job) => void this.complete(job as Job));
  }

  /** Reports the status of every workload again. */
  async review(): Promise<void> {
    for (const plural of Object.keys(STATUS)) {
      for (const workload of await this.api.list<Workload>(`/apis/apps/v1/${plural}`))
        await this.report(plural, workload);
    }
    for (const job of await this.api.list<Job>(JOBS)) await this.complete(job);
  }

  private async complete({ metadata: { namespace, name, resourceVersion }, spec, status }: Job): Promise<void> {
    if (status?.conditions || spec.suspend || this.isHeld(name)) return;
    const patch = { metadata: { resourceVersion }, status: completion() };
    await this.api.merge(`/apis/batch/v1/namespaces/${namespace}/jobs/${name}/status`, patch).catch(() => undefined);
  }

  /** Writes a workload's status. An unchanged status causes no event, so the watch does not loop. */
  private async report(plural: string, { metadata, spec }: Workload): Promise<void> {
    const { namespace, name, generation, resourceVersion } = metadata;
    const wanted = spec.replicas ?? 1;
    const counts = STATUS[plural]?.(wanted, this.isHeld(name) ? 0 : wanted, generation);
    const patch = { metadata: { resourceVersion }, status: { ...counts, observedGeneration: generation } };
    // Ignore a failure: either the workload has changed and the watch reports it next, or the cluster is stopping.
    await this.api
      .merge(`/apis/apps/v1/namespaces/${namespace}/${plural}/${name}/status`, patch)
      .catch(() => undefined);
  }
}
