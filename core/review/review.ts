import type { Fields } from "../basics/values";
import { listFew } from "../basics/wording";
import { leavesRestoreOpen } from "../backups/restored";
import { writtenObjects } from "./digest";
import { estimate, quotaWarnings } from "./estimate";
import { allowDestroyLine, worstFirst } from "../guard/printer";
import type { Verdict } from "../guard/verdict";
import { withOtherRisks } from "./plan-risks";
import { ObjectReview } from "./object-review";
import type { ExemptionChange, Report, ResourceChange } from "./report";
import { specOf, type StackFacts, type Subject } from "../terraform/subject";

/** What a review knows beside the objects. */
export interface Surroundings {
  readonly resources?: readonly ResourceChange[];
  readonly exemptions?: readonly ExemptionChange[];
  /** What the guard says. A comparison of two revisions has none. */
  readonly verdict?: Verdict;
  readonly notes?: readonly string[];
  /** The tenant's ResourceQuota. */
  readonly quota?: Fields;
  /** The values of the stack's sensitive variables. */
  readonly secretVariables?: readonly string[];
  /** Why a workload stack has no cluster to look at. */
  readonly clusterAbsence?: string;
}

export function review(stack: StackFacts, subjects: readonly Subject[], surroundings: Surroundings = {}): Report {
  const { resources = [], verdict, notes = [], quota, secretVariables, clusterAbsence } = surroundings;
  const { exemptions = [] } = surroundings;
  const { findings = [], unready = [], newStateFormat } = verdict ?? {};
  const objects = subjects
    .toSorted((a, b) => (a.key < b.key ? -1 : 1))
    .map((subject) => ({ key: subject.key, review: new ObjectReview(subject, stack, secretVariables) }));
  const risks = worstFirst(
    withOtherRisks(
      findings,
      objects.flatMap(({ review }) => review.risks()),
    ),
  );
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
  const written = writtenObjects({ changes, drift });
  const resent = subjects.filter(({ key, action }) => verdict && action === "update" && !written.has(key));
  const restored = subjects.filter(({ live, after }) => live && after && leavesRestoreOpen(live, specOf(after.body)));
  return {
    stack: stack.name,
    tenant: stack.tenant,
    cluster: isTenant ? undefined : { name: stack.cluster, exists: clusterAbsence === undefined },
    hasChanges:
      refused ||
      newStateFormat !== undefined ||
      [changes, resources, drift, exemptions, unready, findings].some(({ length }) => length > 0),
    refused,
    allowDestroy: allowDestroyLine(stack.allowDestroy, risks),
    ...{ risks, changes, resources, drift, estimate: estimates },
    ...(exemptions.length > 0 && { exemptions }),
    ...(newStateFormat !== undefined && { newStateFormat }),
    ...(unready.length > 0 && { unready }),
    warnings: [
      ...(clusterAbsence === undefined ? [] : [clusterAbsence]),
      ...notes,
      ...estimates.flatMap(quotaWarnings),
      ...warnOf(resent, "with no setting changed, the deploy still writes"),
      ...warnOf(
        restored,
        "until you end the restore with bootstrap: { enabled: false }, no edit of users or databases reaches",
      ),
      ...warnOf(unknown, "the risks do not cover the values known only after apply in"),
      ...warnOf(unsized, "the estimate leaves out"),
    ],
  };
}

function warnOf(objects: readonly { readonly key: string }[], wording: string): string[] {
  return objects.length > 0 ? [`${wording} ${listFew(objects.map(({ key }) => key))}`] : [];
}
