import { type Fields, withValueAt } from "../../core/basics/values";
import { BOOKKEEPING, GATE, type HookStep, hookStepAddress, releaseLogicalId } from "../../core/contract/addresses";
import type { Installation, StoredHooks } from "../../core/contract/chart-hooks";
import { type Json, toJson } from "../../core/contract/json";
import { hookKeyPrefix, isHookKey } from "../../core/contract/rendering";
import type { HookEvent, HookPhase } from "../../core/workload/charts/helm-hooks";
import { shortHash } from "../../core/basics/hash";
import { jsonTemplate } from "../terraform/body";
import { hookCall, provisionerOf } from "../terraform/hook";
import { interpolated, quoted } from "../terraform/text";
import type { RenderedChart } from "./chart-rendering";
import { checkedForCluster } from "../stack/guard";
import { clusterEnvironment } from "./cluster-hooks";
import type { ClusterStack } from "./cluster-stack";

/** What the steps before and after a chart's objects must wait for. */
export type HookPrerequisites = Readonly<Record<HookPhase, readonly string[]>>;

/**
 * The resources that run a chart's hooks. As under Helm, a hook is no object of the stack: it is made when its event
 * comes, and nothing compares it with the cluster afterwards. A step that fails is tainted, so the next deploy runs it again.
 */
export class HookSteps {
  constructor(
    private readonly stack: ClusterStack,
    /** `namespace/name` */
    readonly release: string,
    readonly namespace: string,
    private readonly chart: RenderedChart,
  ) {}

  /** What must be done before anything that follows a phase. */
  endOf(phase: HookPhase): string[] {
    const marker = phase === "pre" ? "begun" : "finished";
    return [this.address(marker), ...(this.hasPhase(phase) ? [this.address(phase)] : [])];
  }

  blocks({ pre, post }: HookPrerequisites): Fields {
    const marker = { triggers: { installation: this.installation("id") } };
    const applied = [...this.endOf("pre"), ...post];
    const steps: [HookStep, Fields | undefined][] = [
      // Hooks write to the cluster without the provider, so they wait for the gate themselves.
      ["begun", { ...marker, depends_on: [GATE, ...pre] }],
      ["pre", this.step("pre", [this.address("begun"), ...pre])],
      ["post", this.step("post", applied)],
      ["finished", { ...marker, depends_on: this.hasPhase("post") ? [this.address("post")] : applied }],
    ];
    return steps.reduce<Fields>(
      (blocks, [step, block]) => withValueAt(blocks, ["resource", ...this.address(step).split(".")], block) as Fields,
      { locals: { [this.localName]: toJson<StoredHooks>(this.stored) } },
    );
  }

  private step(phase: HookPhase, dependsOn: readonly string[]): Fields | undefined {
    if (!this.hasPhase(phase)) return undefined;
    const call = hookCall("chart/hooks", {
      ...clusterEnvironment(this.stack),
      DEVSPACE_HOOKS: this.localName,
      DEVSPACE_PHASE: phase,
      DEVSPACE_EVENT: this.installation("event") as HookEvent,
      DEVSPACE_PLACES: interpolated(this.rendered(Object.keys(this.stored.places))) as Json<Record<string, string>>,
      DEVSPACE_TIMEOUT_SECONDS: String(this.stack.readyTimeoutSeconds),
    });
    return {
      triggers: { installation: this.installation("id"), ...(this.has(phase, "upgrade") ? this.upgradeTriggers : {}) },
      provisioner: provisionerOf(call, "hooks"),
      depends_on: dependsOn,
    };
  }

  /** Any change of what the chart renders is an upgrade. A hash of its secrets could be guessed back, so plans hide that. */
  private get upgradeTriggers(): Fields {
    const { manifests, places } = this.chart;
    const secrets = interpolated(`sensitive(sha256(${this.rendered([...places.keys()])}))`);
    return { chart: shortHash(jsonTemplate(manifests)), ...(places.size > 0 ? { secrets } : {}) };
  }

  /** The expression for the JSON of some places. */
  private rendered(places: readonly string[]): string {
    return `jsonencode({${places.map((name) => `${name} = ${this.chart.source}.result.${name}`).join(", ")}})`;
  }

  private get stored(): StoredHooks {
    const { manifests, places } = this.chart;
    const hooks = Object.fromEntries(Object.entries(manifests).filter(([key]) => isHookKey(key)));
    const own = Object.fromEntries([...places].filter(([, [key]]) => isHookKey(key)));
    return { namespace: this.namespace, hooks, places: own };
  }

  private hasPhase(phase: HookPhase): boolean {
    return this.has(phase, "install") || this.has(phase, "upgrade");
  }

  private has(phase: HookPhase, event: HookEvent): boolean {
    return Object.keys(this.chart.manifests).some((key) => key.startsWith(hookKeyPrefix(phase, event)));
  }

  private installation(field: keyof Installation): string {
    return interpolated(`${checkedForCluster("installations")}[${quoted(this.release)}].${field}`);
  }

  private address(step: HookStep): string {
    return hookStepAddress(step, this.release);
  }

  private get localName(): string {
    return BOOKKEEPING.chartHooks + releaseLogicalId(this.release);
  }
}
