import { isDeepStrictEqual } from "node:util";
import { API_VERSION } from "../../platform/devspace";
import type { Kind } from "../../platform/kind";
import { ApiError, type Resource } from "../api-client";
import { CHART_VERSION, type Condition, finished, progressing } from "./conditions";
import { type Faults, readFaults } from "./faults";
import { type Cloud, Release } from "./release";

const FINALIZER = "finalizers.fluxcd.io";
/** These wait for the garbage collector, and none runs. */
const COLLECTOR_FINALIZERS = ["foregroundDeletion", "orphan"];
const UNINSTALL_SECONDS = 0.3;
const RETRY_SECONDS = 1;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface LiveObject extends Resource {
  readonly spec?: unknown;
  readonly status?: { readonly conditions?: readonly Condition[] };
}

/** How far the newest spec has come, and since when. */
interface Progress {
  readonly spec: unknown;
  readonly stage: "unnoticed" | "running" | "failed" | "released" | "complete" | "deleting";
  readonly since: number;
}

/** Brings the object of one kind and name to what Flux would make of it, one step at a time. */
export class Application {
  private readonly path: string;
  private queue = Promise.resolve();
  private queued = false;
  private timer?: NodeJS.Timeout;
  private release?: Release;
  private progress?: Progress;

  constructor(
    private readonly cloud: Cloud,
    private readonly kind: Kind,
    private readonly namespace: string,
    private readonly name: string,
  ) {
    this.path = `/apis/${API_VERSION}/namespaces/${namespace}/${kind.plural}/${name}`;
  }

  wake(): void {
    if (this.queued) return;
    this.queued = true;
    this.queue = this.queue.then(async () => {
      this.queued = false;
      clearTimeout(this.timer);
      try {
        await this.reconcile();
      } catch (error) {
        // After a conflict the watch reports the newer object anyway.
        if (!(error instanceof ApiError && error.status === 409)) this.wakeIn(RETRY_SECONDS * 1000);
      }
    });
  }

  private async reconcile(): Promise<void> {
    const object = await this.cloud.api.find<LiveObject>(this.path);
    if (this.release && this.release.owner.uid !== object?.metadata.uid) {
      await this.release.uninstall();
      this.release = this.progress = undefined;
    }
    if (!object) return;
    this.release ??= new Release(this.cloud, this.kind, object.metadata);
    const { deletionTimestamp, finalizers = [] } = object.metadata;
    const faults = await readFaults(this.cloud.api, this.namespace, this.kind.kind, this.name);
    if (deletionTimestamp) return this.finalize(object, faults);
    if (!finalizers.includes(FINALIZER)) return this.setFinalizers(object, [...finalizers, FINALIZER]);

    await this.release.setFaults(faults);
    if (!this.progress || !isDeepStrictEqual(this.progress.spec, object.spec)) this.enter("unnoticed", object);
    await this.advance(object, this.release, faults);
  }

  /** Each write of the status comes back through the watch, which leads to the next stage. */
  private async advance(object: LiveObject, release: Release, faults: Faults): Promise<void> {
    const conditions = object.status?.conditions ?? [];
    const attempt = release.nextAttempt();
    switch (this.progress?.stage) {
      case "unnoticed":
        if (!this.waited(faults.stale)) return;
        await this.setStatus(object, progressing(conditions, attempt));
        return this.enter("running", object);
      case "running":
      case "failed": {
        if (this.progress.stage === "running" && !this.waited(faults.slow)) return;
        const failure = faults.fail ?? (await release.render(object.spec));
        if (failure === undefined && !faults.slowSecrets) await release.write();
        await this.setStatus(object, finished(conditions, attempt, failure));
        if (failure !== undefined) return this.enter("failed", object);
        release.revision = attempt.revision;
        return this.enter(faults.slowSecrets ? "released" : "complete", object);
      }
      case "released":
        if (!this.waited(faults.slowSecrets)) return;
        await release.write();
        return this.enter("complete", object);
    }
  }

  private async finalize(object: LiveObject, faults: Faults): Promise<void> {
    if (this.progress?.stage !== "deleting") this.enter("deleting", object);
    if (!this.waited(faults.slowDelete ?? UNINSTALL_SECONDS)) return;
    await this.release?.uninstall();
    const { finalizers = [] } = object.metadata;
    const others = finalizers.filter((name) => name !== FINALIZER && !COLLECTOR_FINALIZERS.includes(name));
    if (others.length < finalizers.length) await this.setFinalizers(object, others);
  }

  private enter(stage: Progress["stage"], { spec }: LiveObject): void {
    this.progress = { spec, stage, since: Date.now() };
  }

  /** Whether the stage has lasted this long. If not, comes back when it has. */
  private waited(seconds = 0): boolean {
    const left = (this.progress?.since ?? 0) + seconds * 1000 - Date.now();
    if (left > 0) this.wakeIn(left);
    return left <= 0;
  }

  private wakeIn(milliseconds: number): void {
    this.timer = setTimeout(() => this.wake(), Math.min(milliseconds, LONGEST_TIMER_MS));
  }

  private async setFinalizers({ metadata }: LiveObject, finalizers: readonly string[]): Promise<void> {
    await this.cloud.api.merge(this.path, { metadata: { resourceVersion: metadata.resourceVersion, finalizers } });
  }

  private async setStatus({ metadata }: LiveObject, conditions: Condition[]): Promise<void> {
    const status = { conditions, version: CHART_VERSION };
    await this.cloud.api.merge(`${this.path}/status`, {
      metadata: { resourceVersion: metadata.resourceVersion },
      status,
    });
  }
}
