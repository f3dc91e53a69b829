import { allowDestroyLine } from "../protection";
import { RISK_CLASSES } from "../risk";
import type { Fields } from "../values";
import { listOf } from "../wording";
import { estimate, quotaWarnings } from "./estimate";
import { ObjectReview } from "./object-review";
import type { ObjectRisk, Report, ResourceChange } from "./report";
import type { StackFacts, Subject } from "./subject";

/** What a review knows beside the objects. */
export interface Surroundings {
  readonly resources?: readonly ResourceChange[];
  /** What only a look at the whole cluster shows. */
  readonly refusals?: readonly ObjectRisk[];
  /** The tenant's ResourceQuota. */
  readonly quota?: Fields;
  /** The values of the stack's sensitive variables. */
  readonly secretVariables?: readonly string[];
  /** Why a workload stack has no cluster to look at. */
  readonly clusterAbsence?: string;
}

export function review(stack: StackFacts, subjects: readonly Subject[], surroundings: Surroundings = {}): Report {
  const { resources = [], refusals = [], quota, secretVariables, clusterAbsence } = surroundings;
  const objects = subjects
    .toSorted((a, b) => (a.key < b.key ? -1 : 1))
    .map((subject) => ({ key: subject.key, review: new ObjectReview(subject, stack, secretVariables) }));
  const risks = [...objects.flatMap(({ review }) => review.risks()), ...refusals].sort((a, b) => rankOf(a) - rankOf(b));
  const changes = objects.flatMap(({ review }) => review.change() ?? []);
  const drift = objects.flatMap(({ review }) => review.drift() ?? []);
  const refused = risks.some((risk) => risk.refused);
  const keys = risks.flatMap((risk) => (risk.refused ? (risk.key ?? []) : []));

  const isTenant = stack.cluster === undefined;
  const sizes = (isTenant ? objects : []).map(({ key, review }) => {
    const [before, after] = [review.footprint("current"), review.footprint("result")];
    return before && after ? { key, before, after } : { key, before: [], after: [], isUnknown: true };
  });
  const [before, after] = [sizes.flatMap((size) => size.before), sizes.flatMap((size) => size.after)];
  const estimates = isTenant ? estimate(before, after, quota) : [];

  const changed = new Set(changes.map(({ object }) => object));
  const unsized = sizes.filter(({ key, isUnknown }) => isUnknown && changed.has(key));
  const unknown = clusterAbsence === undefined ? objects.filter(({ review }) => review.hasUnknownValues) : [];
  return {
    stack: stack.name,
    tenant: stack.tenant,
    cluster: isTenant ? undefined : { name: stack.cluster, exists: clusterAbsence === undefined },
    hasChanges: refused || changes.length + resources.length + drift.length > 0,
    refused,
    allowDestroy: keys.length > 0 ? allowDestroyLine([...stack.allowDestroy, ...keys]) : undefined,
    ...{ risks, changes, resources, drift, estimate: estimates },
    warnings: [
      ...(clusterAbsence === undefined ? [] : [clusterAbsence]),
      ...estimates.flatMap(quotaWarnings),
      ...warnOf(unknown, "the risks do not cover the values known only after apply in"),
      ...warnOf(unsized, "the estimate leaves out"),
    ],
  };
}

function rankOf({ risk, refused }: ObjectRisk): number {
  return RISK_CLASSES.indexOf(risk) * 2 + (refused ? 0 : 1);
}

const MOST_NAMED = 5;

function warnOf(objects: readonly { readonly key: string }[], wording: string): string[] {
  const named = objects.slice(0, MOST_NAMED).map(({ key }) => key);
  const more = objects.length > MOST_NAMED ? [`${objects.length - MOST_NAMED} more`] : [];
  return objects.length > 0 ? [`${wording} ${listOf([...named, ...more], "and")}`] : [];
}
