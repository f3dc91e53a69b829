import type { Fields } from "../../core/basics/values";
import { Blocks } from "../terraform/blocks";
import { interpolated } from "../terraform/text";
import { nameTaken } from "./chart-rendering";
import type { HookSteps } from "./hook-steps";
import { Layout } from "./layout";
import type { Bundle, WorkloadObject } from "./workload-object";
import type { ClusterStack } from "./cluster-stack";

/** Declares the blocks that order a stack: its barriers, and the steps of its charts' hooks. The guard adds the waits. */
export class Schedule {
  private readonly hooked = new Map<HookSteps, Bundle>();

  constructor(
    private readonly stack: ClusterStack,
    private readonly objects: readonly WorkloadObject[],
  ) {
    new Blocks(stack.internals, "barriers", () => this.barrierBlocks());
  }

  prerequisitesOf(object: WorkloadObject): string[] {
    return this.layout.prerequisites.get(object) ?? [];
  }

  addHooks(steps: HookSteps, bundle: Bundle): void {
    if (this.hookedReleases.includes(steps.release)) throw nameTaken();
    this.hooked.set(steps, bundle);
    this.stack.appState.reading.forget();
    new Blocks(this.stack.internals, `hooks ${steps.release}`, () =>
      steps.blocks(this.layout.hooks.get(steps) ?? { pre: [], post: [] }),
    );
  }

  get hookedReleases(): string[] {
    return [...this.hooked.keys()].map(({ release }) => release);
  }

  waitName(object: WorkloadObject): string | undefined {
    return this.layout.waits.get(object);
  }

  private get layout(): Layout {
    return this.stack.appState.reading.once("layout", this, () => new Layout(this.stack, this.objects, this.hooked));
  }

  /** The barriers. They are locals, which order Terraform's graph without showing in a plan. */
  private barrierBlocks(): Fields {
    const locals = [...this.layout.barriers].map(([name, objects]): [string, string[]] => [
      name,
      objects.map(({ address }) => interpolated(`${address}.id`)).sort(),
    ]);
    return locals.length > 0 ? { locals: Object.fromEntries(locals) } : {};
  }
}
