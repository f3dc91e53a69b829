import { UserError } from "../../platform/user-error";
import { CRD, qualifiedKind } from "../../platform/workload/built-in-kinds";
import { definitionName } from "../../platform/workload/definition";
import { dependenciesOf, type Dependencies } from "../objects/dependencies";
import { type Bundle, WorkloadObject } from "./workload-object";
import type { WorkloadStack } from "./workload-stack";

/**
 * A deploy goes through all the tiers once for each round. Without `dependsOn` there is one round; a bundle that must
 * wait for objects of its own tier or a later one moves to the next, and takes along what is in its namespaces or of its CRDs.
 */
export class Rounds {
  private readonly byKey: ReadonlyMap<string, WorkloadObject>;
  private readonly rounds = new Map<Bundle, number>();
  private readonly dependencies = new Map<Bundle, Dependencies>();
  private readonly unfinished = new Set<Bundle>();
  /** The bundles of the objects being placed, each needed by the one before. */
  private readonly trail: Bundle[] = [];

  constructor(private readonly stack: WorkloadStack) {
    this.byKey = new Map(stack.objects.map((object) => [object.key, object]));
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

  /** The same for every object of a bundle, so it is worked out once. */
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
    const firstTier = bundle.members.reduce((tier, { stage }) => Math.min(tier, stage.tier), Infinity);
    const dependencies = this.dependenciesOf(member).objects.filter((object) => object instanceof WorkloadObject);
    const round = dependencies.reduce(
      (latest, needed) => Math.max(latest, this.of(needed) + (needed.stage.tier < firstTier ? 0 : 1)),
      0,
    );
    this.unfinished.delete(bundle);
    this.rounds.set(bundle, round);
    return round;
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
