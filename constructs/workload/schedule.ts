import { BOOKKEEPING } from "../../platform/stack-description";
import type { Fields } from "../../platform/values";
import type { ClusterWaitEnvironment } from "../../platform/workload/hooks";
import { STAGES, TIERS } from "../../platform/workload/stages";
import { Wait } from "../stack/wait";
import { Blocks } from "../terraform/blocks";
import { interpolated } from "../terraform/text";
import { clusterEnvironment } from "./cluster-hooks";
import { Rounds } from "./rounds";
import type { WorkloadObject } from "./workload-object";
import type { WorkloadStack } from "./workload-stack";

interface Layout {
  readonly objectCount: number;
  readonly prerequisites: Map<WorkloadObject, string[]>;
  /** The objects of each local that stands for a stage having been applied, and of each wait, by name. */
  readonly barriers: Map<string, WorkloadObject[]>;
  readonly waits: Map<string, WorkloadObject[]>;
}

/** Chains the stages. Each object has an edge to the last barrier and the last wait, so edges grow linearly. */
export class Schedule {
  private cached?: Layout;

  constructor(private readonly stack: WorkloadStack) {
    new Blocks(stack.internals, "barriers", () => this.barrierBlocks());
  }

  prerequisitesOf(object: WorkloadObject): string[] {
    return this.layout.prerequisites.get(object) ?? [];
  }

  private get layout(): Layout {
    if (this.cached?.objectCount !== this.stack.objects.length) this.cached = this.layOut();
    return this.cached;
  }

  private layOut(): Layout {
    const { objects } = this.stack;
    const rounds = new Rounds(this.stack);
    const layout: Layout = {
      objectCount: objects.length,
      prerequisites: new Map(),
      barriers: new Map(),
      waits: new Map(),
    };
    let barrier: string[] = [];
    let wait: string[] = [];
    for (const [round, members] of byRound(objects, rounds)) {
      const suffix = round === 0 ? "" : `_${round + 1}`;
      for (const [tier, tierName] of TIERS.entries()) {
        for (const stage of STAGES.filter((candidate) => candidate.tier === tier)) {
          const staged = members.filter((object) => object.stage === stage);
          if (staged.length === 0) continue;
          for (const object of staged)
            layout.prerequisites.set(object, [...barrier, ...wait, ...rounds.dependenciesOf(object).addresses]);
          const name = `devspace_applied_${stage.name}${suffix}`;
          layout.barriers.set(name, staged);
          barrier = [`local.${name}`];
        }
        const awaited = members.filter((object) => object.stage.tier === tier && object.isAwaited);
        if (awaited.length === 0) continue;
        const name = `${BOOKKEEPING.wait}_${tierName}${suffix}`;
        layout.waits.set(name, awaited);
        wait = [this.waitNamed(name).address];
      }
    }
    return layout;
  }

  private waitNamed(name: string): Wait {
    const { stack } = this;
    const environment: ClusterWaitEnvironment = {
      ...clusterEnvironment(stack),
      DEVSPACE_WAIT: name,
      DEVSPACE_TIMEOUT_SECONDS: String(stack.readyTimeoutSeconds),
    };
    return (
      (stack.internals.node.tryFindChild(name) as Wait | undefined) ??
      new Wait(stack.internals, name, () => ({
        objects: this.layout.waits.get(name) ?? [],
        hook: "cluster-wait",
        environment,
      }))
    );
  }

  /** Locals order the graph without showing in a plan. */
  private barrierBlocks(): Fields {
    const locals = [...this.layout.barriers].map(([name, objects]): [string, string[]] => [
      name,
      objects.map(({ address }) => interpolated(`${address}.id`)).sort(),
    ]);
    return locals.length > 0 ? { locals: Object.fromEntries(locals) } : {};
  }
}

function byRound(objects: readonly WorkloadObject[], rounds: Rounds): [number, WorkloadObject[]][] {
  const groups = new Map<number, WorkloadObject[]>();
  for (const object of objects) {
    const round = rounds.of(object);
    if (groups.get(round)?.push(object) === undefined) groups.set(round, [object]);
  }
  return [...groups].sort(([a], [b]) => a - b);
}
