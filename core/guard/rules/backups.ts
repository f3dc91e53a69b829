import { type DeclaredPlan, findPlans, whyClassFails } from "../../backups/evidence";
import { findUnlisted } from "../../backups/restored";
import { listOf, quote } from "../../basics/wording";
import { objectKey } from "../../contract/keys";
import { restoringUntil } from "../../contract/restore-marks";
import { bindingRemedy, PLAN } from "../../platform/backups/api";
import { unmetNeeds } from "../../platform/backups/needs";
import { findEdits } from "../edits";
import { type Facts, findRemovals, findWrites } from "../facts";
import { blocked, type Finding } from "../finding";

/** Any write to the target of a restore would resume the release that the driver has suspended. */
export function runningRestores(facts: Facts): Finding[] {
  const { code, live } = facts;
  if (!live.tenant) return [];
  const { restores, now } = live.tenant.backups;
  const keys = [...code.objects, ...findRemovals(facts).map(({ held }) => held)].map(({ key }) => key);
  return keys.flatMap((key) => {
    const [job, object] = [restores?.get(key), live.objects.get(key)];
    const until = restores === undefined && object ? restoringUntil(object, now) : undefined;
    if (job === undefined && until === undefined) return [];
    const remedy =
      job === undefined
        ? `Try again once that has ended, at the latest after ${until ?? ""}`
        : `Try again once \`kubectl get restorejob ${job} -n ${code.stack.tenant}\` shows that it has ended`;
    return [blocked(key, "is being restored", remedy)];
  });
}

/** Refuses to end a restore, or to take something restored out of the spec, until the code lists all that was restored. */
export function restoredContents(facts: Facts): Finding[] {
  return findEdits(facts).flatMap(({ object, live, result }) =>
    findUnlisted(live, object.manifest.spec, result, facts.live.objects).map(({ field, entries }): Finding => {
      const names = listOf(Object.keys(entries).map(quote), "and");
      const props = Object.entries(entries).map((entry) => entry.map((part) => JSON.stringify(part)).join(": "));
      const message = `the code lacks the restored ${names}, and the chart drops unlisted ${field} once bootstrap is off`;
      const remedies = [`Add to ${field}: ${props.join(", ")}`];
      return { risk: "destroys", object: object.key, path: `spec.${field}`, message, refused: true, remedies };
    }),
  );
}

/** Plans that cannot be read or written, or that would back nothing up. */
export function brokenPlans(facts: Facts): Finding[] {
  const { code, state, live } = facts;
  if (!live.tenant) return [];
  const lacking = (verb: string, plans: readonly { readonly key: string; readonly kind: string }[]): Finding[] =>
    [...new Set(plans.filter(({ kind }) => kind === PLAN).map(({ key }) => key))].map((key) =>
      blocked(key, `this identity may not ${verb} Plans; ${bindingRemedy(code.stack.tenant)}`),
    );
  const isBlind = live.tenant.hidden.includes(PLAN);
  const written = !isBlind && live.tenant.backups.lacksPlanRole ? findWrites(facts).map(({ object }) => object) : [];
  return [
    ...lacking("read", isBlind ? [...code.objects, ...state.objects] : []),
    ...lacking("write", written),
    ...findPlans(code.objects).flatMap((plan) =>
      findProblems(plan, facts).map((problem) => blocked(plan.key, problem)),
    ),
  ];
}

function findProblems({ of, backupClass }: DeclaredPlan, { code: { stack }, live }: Facts): string[] {
  const classes = live.tenant?.backups.classes;
  const ofClass = classes && backupClass && whyClassFails(backupClass, of.kind, classes, "backupClass");
  const problems = ofClass ? [ofClass] : [];
  const key = objectKey(of.kind, of.name);
  // Synth has checked an object that the app declares, which need not exist yet.
  const isInApp =
    stack.objects.some((one) => one.key === key) || stack.ownership.neighbours.some(({ keys }) => keys.includes(key));
  if (isInApp) return problems;
  const object = live.objects.get(key);
  if (!object)
    return [...problems, `${key} does not exist in ${stack.tenant}; deploy it first, or back up another object`];
  const needs = unmetNeeds(of.kind, object.spec ?? {}, backupClass, stack.platform);
  return [
    ...problems,
    ...needs.filter(({ severity }) => severity === "error").map(({ message }) => `${key} ${message}`),
  ];
}
