import { RISK_CLASSES } from "../platform/risk";
import type { Fields } from "../basics/values";
import { listOf } from "../basics/wording";
import type { Evidence } from "../guard/edits";
import { estimate, quotaWarnings } from "./estimate";
import { judge } from "../guard/judge";
import { byObject, releasingLine } from "../guard/refusal";
import { ObjectReview } from "./object-review";
import type { OwnerVerdict } from "../guard/ownership";
import type { ExemptionChange, ObjectRisk, Report, ResourceChange } from "./report";
import type { StackFacts, Subject } from "../terraform/subject";

/** What a review knows beside the objects. */
export interface Surroundings {
  readonly resources?: readonly ResourceChange[];
  readonly exemptions?: readonly ExemptionChange[];
  /** The input of a tenant stack's plan-time check. */
  readonly evidence?: Evidence;
  /** The result of the plan-time ownership check. */
  readonly owners?: OwnerVerdict;
  /** The refusals of a workload stack, which come from reading its cluster. */
  readonly refusals?: readonly ObjectRisk[];
  /** The tenant's ResourceQuota. */
  readonly quota?: Fields;
  /** The values of the stack's sensitive variables. */
  readonly secretVariables?: readonly string[];
  /** Why a workload stack has no cluster to look at. */
  readonly clusterAbsence?: string;
}

export function review(stack: StackFacts, subjects: readonly Subject[], surroundings: Surroundings = {}): Report {
  const { resources = [], evidence, owners, refusals = [], quota, secretVariables, clusterAbsence } = surroundings;
  const { exemptions = [] } = surroundings;
  const objects = subjects
    .toSorted((a, b) => (a.key < b.key ? -1 : 1))
    .map((subject) => ({ key: subject.key, review: new ObjectReview(subject, stack, secretVariables) }));
  const judged = [...(owners?.refusals ?? []), ...(evidence ? judge(stack, evidence) : [])];
  const places = new Set(judged.map(placeOf));
  const others = objects.flatMap(({ review }) => review.risks()).filter((risk) => !places.has(placeOf(risk)));
  const risks = [...judged, ...others, ...refusals].sort(mostSeriousFirst);
  const changes = objects.flatMap(({ review }) => review.change() ?? []);
  const drift = objects.flatMap(({ review }) => review.drift() ?? []);
  const refused = risks.some((risk) => risk.refused);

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
    hasChanges: refused || changes.length + resources.length + drift.length + exemptions.length > 0,
    refused,
    allowDestroy: releasingLine(stack, risks),
    ...{ risks, changes, resources, drift, estimate: estimates },
    ...(exemptions.length > 0 && { exemptions }),
    warnings: [
      ...(clusterAbsence === undefined ? [] : [clusterAbsence]),
      ...(owners?.forgotten ?? []).map(
        ({ key, reason }) => `${key} ${reason}. The next plan forgets it, and stops once to say so`,
      ),
      ...estimates.flatMap(quotaWarnings),
      ...warnOf(unknown, "the risks do not cover the values known only after apply in"),
      ...warnOf(unsized, "the estimate leaves out"),
    ],
  };
}

function placeOf({ risk, object, path }: ObjectRisk): string {
  return [risk, object, path].join(" ");
}

function mostSeriousFirst(a: ObjectRisk, b: ObjectRisk): number {
  return rankOf(a) - rankOf(b) || byObject(a, b);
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
