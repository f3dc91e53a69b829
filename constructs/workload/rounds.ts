import { UserError } from "../../core/basics/user-error";
import { CRD, qualifiedKind } from "../../core/kubernetes/built-in-kinds";
import { definitionName } from "../../core/kubernetes/definition";
import { CUSTOM_TIER, WORKLOAD_TIER } from "../../core/workload/stages";
import { dependenciesOf, type Dependencies } from "../objects/dependencies";
import { type Bundle, WorkloadObject } from "./workload-object";
import type { ClusterStack } from "./cluster-stack";

/**
 * Assigns each object to a round. A deploy goes through all the tiers once per round, and without `dependsOn` there is
 * one round. A bundle that depends on objects of its own or a later tier moves to the next round, and so do the objects
 * in its namespaces and of its CRDs.
 */
export class Rounds {
  private readonly byKey: ReadonlyMap<string, WorkloadObject>;
  private readonly rounds = new Map<Bundle, number>();
  private readonly dependencies = new Map<Bundle, Dependencies>();
  private readonly unfinished = new Set<Bundle>();
  /** The bundles being placed, each a dependency of the previous bundle. Used to report a cycle. */
  private readonly trail: Bundle[] = [];

  constructor(
    private readonly stack: ClusterStack,
    objects: readonly WorkloadObject[],
    /** The workloads that are waited for with the custom resources. */
    private readonly supplied: ReadonlySet<WorkloadObject>,
  ) {
    this.byKey = new Map(objects.map((object) => [object.key, object]));
  }

  of(object: WorkloadObject): number {
    const { namespace } = object.definition;
    const definition = this.stack.definitions.get(qualifiedKind(object.definition));
    const containers = [namespace && `Namespace/${namespace}`, definition && `${CRD}/${definitionName(definition)}`];
    const members = [object, ...containers.flatMap((key) => this.byKey.get(key ?? "") ?? [])];
    this.trail.push(object.bundle);
    const round = Math.max(...members.map((member) => this.ofBundle(member)));
    this.trail.pop();
    return round;
  }

  /** An object's dependencies. They are the same for its whole bundle, so they are cached by bundle. */
  dependenciesOf(member: WorkloadObject): Dependencies {
    const found = this.dependencies.get(member.bundle) ?? dependenciesOf(member);
    this.dependencies.set(member.bundle, found);
    return found;
  }

  private ofBundle(member: WorkloadObject): number {
    const { bundle } = member;
    const known = this.rounds.get(bundle);
    if (known !== undefined) return known;
    if (this.unfinished.has(bundle)) throw this.circleFrom(bundle);

    this.unfinished.add(bundle);
    const firstTier = bundle.members.reduce(
      (tier, { stage }) => Math.min(tier, stage.tier),
      bundle.hooks ? WORKLOAD_TIER : Infinity,
    );
    const dependencies = this.dependenciesOf(member).objects.filter((object) => object instanceof WorkloadObject);
    const round = dependencies.reduce(
      (latest, needed) => Math.max(latest, this.of(needed) + (this.readyTier(needed) < firstTier ? 0 : 1)),
      0,
    );
    this.unfinished.delete(bundle);
    this.rounds.set(bundle, round);
    return round;
  }

  /** The tier after which an object is ready, and its chart's hooks have run. */
  private readyTier(object: WorkloadObject): number {
    if (this.supplied.has(object)) return CUSTOM_TIER;
    return Math.max(object.stage.tier, object.bundle.hooks ? WORKLOAD_TIER : 0);
  }

  private circleFrom(bundle: Bundle): UserError {
    const circle = [...new Set([bundle, ...this.trail.slice(this.trail.indexOf(bundle) + 1)]), bundle].map(
      ({ scope }) => scope.node.path,
    );
    return new UserError(
      `[${bundle.scope.node.path}] dependsOn: goes in a circle (${circle.join(" needs ")}), where an object also needs its Namespace and its CRD; declare those in a Manifests of their own, or remove an entry`,
    );
  }
}
