import type { Condition } from "../../core/kubernetes/live-object";
import { type HelmRelease, helmReleasesPath } from "../api/helm-release";
import { CHART_VERSION, finished, progressing } from "./conditions";
import { type Faults, readFaults } from "./faults";
import type { Owner } from "./owner";
import { type Cloud, InstalledChart } from "./installed-chart";

const FINALIZER = "finalizers.fluxcd.io";
/** How often Flux rechecks an unchanged release: every 300 s if it is healthy, and every 30 s if it has failed. */
const INTERVAL_SECONDS = 300;
const RETRY_SECONDS = 30;
const HELM_TIMEOUT_SECONDS = 600;
const UNINSTALL_SECONDS = 0.3;
const CONFLICT_RETRY_MS = 1000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

type Stage = "unnoticed" | "running" | "failed" | "released" | "deleting";

/** The stage that the newest spec of a HelmRelease has reached, and when. */
interface Progress {
  readonly uid: string;
  readonly generation: number;
  readonly stage: Stage;
  readonly since: number;
}

/** Reconciles the HelmRelease of one name as Flux would, one step at a time. */
export class Application {
  private readonly path: string;
  private queue = Promise.resolve();
  private queued = false;
  private timers: NodeJS.Timeout[] = [];
  /**
   * The installed release. It outlives a HelmRelease deleted without its finalizer, and the next HelmRelease of that
   * name takes it over.
   */
  private chart: InstalledChart;
  private progress?: Progress;
  private finalizerLostAt?: number;
  private failedHook?: { readonly message: string; readonly at: number };

  constructor(
    private readonly cloud: Cloud,
    private readonly owner: Owner,
  ) {
    this.path = `${helmReleasesPath(owner.namespace)}/${owner.release}`;
    this.chart = new InstalledChart(cloud, owner);
  }

  wake(): void {
    if (this.queued) return;
    this.queued = true;
    this.queue = this.queue.then(async () => {
      this.queued = false;
      for (const timer of this.timers.splice(0)) clearTimeout(timer);
      try {
        await this.reconcile();
      } catch {
        // Usually a conflict with a newer version of the object. Like Flux, retry forever.
        this.wakeIn(CONFLICT_RETRY_MS);
      }
    });
  }

  private async reconcile(): Promise<void> {
    const object = await this.cloud.api.find<HelmRelease>(this.path);
    if (this.progress && this.progress.uid !== object?.metadata.uid) {
      // An uninstall that has begun continues, even if an update removed the finalizer and so the object.
      if (this.progress.stage === "deleting") await this.uninstall();
      this.progress = undefined;
    }
    if (!object) return;
    const { namespace, kind, name } = this.owner;
    const faults = await readFaults(this.cloud.api, namespace, kind, name);
    if (object.metadata.deletionTimestamp) return this.finalize(object, faults);

    if (this.progress?.generation !== object.metadata.generation) this.enter("unnoticed", object);
    if (this.isFinalizerDue(object, faults)) return this.setFinalizers(object, [FINALIZER]);
    const next = await this.advance(object, faults);
    if (next === undefined || next === this.progress?.stage) {
      await this.chart.write(faults, (seconds) => this.progress?.stage === "released" && this.waited(seconds));
      return;
    }
    this.enter(next, object);
    this.wake();
  }

  /** Each update through the API removes the finalizer. Flux restores it for a new spec, or at its next interval. */
  private isFinalizerDue({ metadata }: HelmRelease, faults: Faults): boolean {
    this.finalizerLostAt = metadata.finalizers?.includes(FINALIZER) ? undefined : (this.finalizerLostAt ?? Date.now());
    if (this.finalizerLostAt === undefined) return false;
    if (this.progress?.stage === "unnoticed") return this.waited(faults.stale);
    const interval = this.progress?.stage === "failed" ? RETRY_SECONDS : INTERVAL_SECONDS;
    return this.waited(faults.interval ?? interval, this.finalizerLostAt);
  }

  /** Does the work of the present stage if it is due, and returns the stage that follows. */
  private async advance(object: HelmRelease, faults: Faults): Promise<Stage | undefined> {
    const { chart } = this;
    const stage = this.progress?.stage;
    const conditions = object.status?.conditions ?? [];
    const attempt = chart.nextAttempt();

    if (stage === "unnoticed" && this.waited(faults.stale)) {
      this.failedHook = undefined;
      await chart.render(object.spec?.values ?? {});
      await this.setStatus(object, progressing(conditions, attempt));
      return "running";
    }
    const seconds = faults.slow ?? (chart.failure?.isTimeout ? HELM_TIMEOUT_SECONDS : 0);
    if (stage === "failed" || (stage === "running" && this.waited(seconds))) {
      const failure = faults.fail ?? chart.failure?.message ?? (await this.install(faults));
      await this.setStatus(object, finished(conditions, attempt, failure));
      if (failure !== undefined) return "failed";
      chart.revision = attempt.revision;
      return "released";
    }
    return undefined;
  }

  /** Like Helm, writes the objects and then runs the hooks. A failed hook is tried again, as its cause may go away. */
  private async install(faults: Faults): Promise<string | undefined> {
    if (this.failedHook && !this.waited(RETRY_SECONDS, this.failedHook.at)) return this.failedHook.message;
    await this.chart.write(faults, (delay) => delay === 0);
    const message = await this.chart.run();
    this.failedHook = message === undefined ? undefined : { message, at: Date.now() };
    if (this.failedHook) this.wakeIn(RETRY_SECONDS * 1000);
    return message;
  }

  private async finalize(object: HelmRelease, faults: Faults): Promise<void> {
    if (this.progress?.stage !== "deleting") this.enter("deleting", object);
    if (!this.waited(faults.slowDelete ?? UNINSTALL_SECONDS)) return;
    await this.uninstall();
    await this.setFinalizers(object, []);
  }

  private async uninstall(): Promise<void> {
    await this.chart.uninstall();
    this.chart = new InstalledChart(this.cloud, this.owner);
  }

  private enter(stage: Stage, { metadata: { uid, generation } }: HelmRelease): void {
    this.progress = { uid, generation, stage, since: Date.now() };
  }

  /** Whether `seconds` have passed, by default since the stage began. If not, schedules a wake-up for then. */
  private waited(seconds = 0, since = this.progress?.since ?? 0): boolean {
    const left = since + seconds * 1000 - Date.now();
    if (left > 0) this.wakeIn(left);
    return left <= 0;
  }

  private wakeIn(milliseconds: number): void {
    this.timers.push(setTimeout(() => this.wake(), Math.min(milliseconds, LONGEST_TIMER_MS)));
  }

  private async setFinalizers({ metadata }: HelmRelease, finalizers: readonly string[]): Promise<void> {
    await this.cloud.api.merge(this.path, { metadata: { resourceVersion: metadata.resourceVersion, finalizers } });
  }

  private async setStatus({ metadata }: HelmRelease, conditions: Condition[]): Promise<void> {
    await this.cloud.api.merge(`${this.path}/status`, {
      metadata: { resourceVersion: metadata.resourceVersion },
      status: { conditions, observedGeneration: metadata.generation, lastAttemptedRevision: CHART_VERSION },
    });
  }
}
