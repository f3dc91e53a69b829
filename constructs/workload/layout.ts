import { BOOKKEEPING, waitName } from "../../core/contract/addresses";
import { CUSTOM_TIER, STAGES, TIERS, WORKLOAD_TIER } from "../../core/workload/stages";
import { chartNamespaceAddresses } from "./chart-namespaces";
import type { ClusterStack } from "./cluster-stack";
import type { HookPrerequisites, HookSteps } from "./hook-steps";
import { Rounds } from "./rounds";
import { suppliedByCustomResources } from "./supplied";
import type { Bundle, WorkloadObject } from "./workload-object";

/** Where a chart's hooks run: at the start of one round's middle tier, and after the tier of its last object. */
interface HookPlaces {
  readonly steps: HookSteps;
  readonly members: readonly WorkloadObject[];
  readonly firstRound: number;
  readonly lastRound: number;
  readonly lastTier: number;
}

/** Chains the stages of a stack. Each object has an edge to the last barrier and the last wait, so edges grow linearly. */
export class Layout {
  readonly prerequisites = new Map<WorkloadObject, string[]>();
  /** By name, the objects of each local that stands for a stage having been applied. */
  readonly barriers = new Map<string, WorkloadObject[]>();
  /** The name of the wait for each object that has one. */
  readonly waits = new Map<WorkloadObject, string>();
  readonly hooks = new Map<HookSteps, HookPrerequisites>();

  private readonly supplied: ReadonlySet<WorkloadObject>;
  private readonly rounds: Rounds;
  private lastBarrier: string[] = [];
  private lastWaits: string[] = [];

  constructor(
    private readonly stack: ClusterStack,
    objects: readonly WorkloadObject[],
    hooked: ReadonlyMap<HookSteps, Bundle>,
  ) {
    this.supplied = suppliedByCustomResources(objects);
    this.rounds = new Rounds(stack, objects, this.supplied);
    const groups = this.byRound(objects);
    const charts = [...hooked].map(([steps, { members }]) => this.placesOf(steps, members, groups.length));
    for (const [round, members] of [...groups, []].entries()) this.addRound(round, members, charts);
  }

  private addRound(round: number, members: readonly WorkloadObject[], charts: readonly HookPlaces[]): void {
    const suffix = round === 0 ? "" : `_${round + 1}`;
    const hasCustom = members.some(({ stage }) => stage.tier === CUSTOM_TIER);
    const waitTierOf = (object: WorkloadObject): number =>
      hasCustom && this.supplied.has(object) ? CUSTOM_TIER : object.stage.tier;
    for (const [tier, tierName] of TIERS.entries()) {
      for (const chart of charts) if (chart.firstRound === round && tier === WORKLOAD_TIER) this.addHooks(chart);
      for (const { name } of STAGES.filter((stage) => stage.tier === tier)) {
        const staged = members.filter(({ stage }) => stage.name === name);
        this.addStage(BOOKKEEPING.applied + name + suffix, staged);
      }
      const awaited = members.filter((object) => waitTierOf(object) === tier && object.isAwaited);
      this.addWait(waitName(tierName + suffix), awaited);
      // Post hooks run beside the wait, as under Helm without `--wait`: pods may need what those hooks do.
      const ended = charts.filter((chart) => chart.lastRound === round && chart.lastTier === tier);
      this.lastWaits = [...this.lastWaits, ...ended.flatMap(({ steps }) => steps.endOf("post"))];
    }
  }

  private addHooks({ steps, members }: HookPlaces): void {
    const needed = members.slice(0, 1).flatMap((object) => this.rounds.dependenciesOf(object).addresses);
    const namespace = chartNamespaceAddresses(this.stack, steps.namespace);
    const pre = [...this.lastBarrier, ...this.lastWaits, ...needed, ...namespace];
    this.hooks.set(steps, { pre, post: members.map(({ address }) => address) });
  }

  private addStage(name: string, staged: WorkloadObject[]): void {
    if (staged.length === 0) return;
    for (const object of staged) {
      const { hooks } = object.bundle;
      const hooked = hooks && this.hooks.has(hooks) ? hooks.endOf("pre") : [];
      const needed = this.rounds.dependenciesOf(object).addresses;
      this.prerequisites.set(object, [...this.lastBarrier, ...this.lastWaits, ...hooked, ...needed]);
    }
    this.barriers.set(name, staged);
    this.lastBarrier = [`local.${name}`];
  }

  private addWait(name: string, awaited: WorkloadObject[]): void {
    if (awaited.length === 0) return;
    for (const object of awaited) this.waits.set(object, name);
    this.lastWaits = [`data.external.${name}`];
  }

  /** The objects of each round, by its number. */
  private byRound(objects: readonly WorkloadObject[]): WorkloadObject[][] {
    const groups: WorkloadObject[][] = [];
    for (const object of objects) {
      const round = this.rounds.of(object);
      while (groups.length <= round) groups.push([]);
      groups[round]?.push(object);
    }
    return groups;
  }

  /** A chart that has nothing but hooks gets the round after all objects. */
  private placesOf(steps: HookSteps, members: readonly WorkloadObject[], spareRound: number): HookPlaces {
    const roundsOf = (objects: readonly WorkloadObject[]): number[] => objects.map((object) => this.rounds.of(object));
    const lastRound = members.length > 0 ? Math.max(...roundsOf(members)) : spareRound;
    // Hooks need their namespace, which `dependsOn` may have put off.
    const firstRound = Math.min(lastRound, ...roundsOf(members.filter(({ definition }) => definition.namespace)));
    const lastTiers = members.filter((object) => this.rounds.of(object) === lastRound).map(({ stage }) => stage.tier);
    return { steps, members, firstRound, lastRound, lastTier: Math.max(WORKLOAD_TIER, ...lastTiers) };
  }
}
