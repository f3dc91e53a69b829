import { isDeepStrictEqual } from "node:util";
import { API_VERSION } from "../../platform/devspace";
import type { Kind } from "../../platform/kind";
import type { Resource } from "../api-client";
import { CHART_VERSION, type Condition, finished, progressing } from "./conditions";
import { type Faults, readFaults } from "./faults";
import { type Cloud, Release } from "./release";

const FINALIZER = "finalizers.fluxcd.io";
/** These wait for the garbage collector, and none runs. */
const COLLECTOR_FINALIZERS = ["foregroundDeletion", "orphan"];
const UNINSTALL_SECONDS = 0.3;
const RETRY_MS = 1000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface LiveObject extends Resource {
  readonly spec?: unknown;
  readonly status?: { readonly conditions?: readonly Condition[] };
}

type Stage = "unnoticed" | "running" | "failed" | "released" | "complete" | "deleting";

/** How far the newest spec has come, and since when. */
interface Progress {
  readonly spec: unknown;
  readonly stage: Stage;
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
      } catch {
        // Mostly a conflict with a newer version of the object. Like Flux, try again for ever.
        this.wakeIn(RETRY_MS);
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
    const next = await this.advance(object, this.release, faults);
    if (next === undefined || next === this.progress?.stage) return;
    this.enter(next, object);
    this.wake();
  }

  /** Does the work of the present stage if it is due, and returns the stage that follows. */
  private async advance(object: LiveObject, release: Release, faults: Faults): Promise<Stage | undefined> {
    const stage = this.progress?.stage;
    const conditions = object.status?.conditions ?? [];
    const attempt = release.nextAttempt();

    if (stage === "unnoticed" && this.waited(faults.stale)) {
      await this.setStatus(object, progressing(conditions, attempt));
      return "running";
    }
    if (stage === "failed" || (stage === "running" && this.waited(faults.slow))) {
      const failure = faults.fail ?? (await release.render(object.spec));
      if (failure === undefined && !faults.slowSecrets) await release.write();
      await this.setStatus(object, finished(conditions, attempt, failure));
      if (failure !== undefined) return "failed";
      release.revision = attempt.revision;
      return faults.slowSecrets ? "released" : "complete";
    }
    if (stage === "released" && this.waited(faults.slowSecrets)) {
      await release.write();
      return "complete";
    }
    return undefined;
  }

  private async finalize(object: LiveObject, faults: Faults): Promise<void> {
    if (this.progress?.stage !== "deleting") this.enter("deleting", object);
    if (!this.waited(faults.slowDelete ?? UNINSTALL_SECONDS)) return;
    await this.release?.uninstall();
    const { finalizers = [] } = object.metadata;
    const others = finalizers.filter((name) => name !== FINALIZER && !COLLECTOR_FINALIZERS.includes(name));
    if (others.length < finalizers.length) await this.setFinalizers(object, others);
  }

  private enter(stage: Stage, { spec }: LiveObject): void {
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
