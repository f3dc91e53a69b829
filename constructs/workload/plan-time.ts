import { forEachLeaf } from "../../core/basics/values";
import { Blocks } from "../terraform/blocks";
import { Computed } from "../terraform/expression";
import type { ClusterStack } from "./cluster-stack";

/** A reference to a variable, a resource or a data source. Text that only looks like one counts too. */
const REFERENCE = /(?<![\w.-])[A-Za-z_][\w-]*(?:\.[A-Za-z_][\w-]*)+/g;

const EARLY = /^(?:var\.|data\.terraform_remote_state\.|data\.external\.(devspace_[\w-]+))/;

/** The blocks of a data source that may have to wait for the apply. */
export class LateSource extends Blocks {}

/**
 * Whether the plan surely knows every token in a value before it reads any object. Only such a value can go to the
 * preflight, which every object waits for.
 */
export function isKnownAtPlan(value: unknown, { internals }: ClusterStack): boolean {
  const references: string[] = [];
  forEachLeaf(value, (leaf) => {
    if (leaf instanceof Computed) references.push(...leaf.inputs.flatMap((input) => input.match(REFERENCE) ?? []));
  });
  return references.every((reference) => {
    const found = EARLY.exec(reference);
    return found !== null && !(internals.node.tryFindChild(found[1] ?? "") instanceof LateSource);
  });
}
