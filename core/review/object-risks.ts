import { PLAN } from "../platform/backups/api";
import { isTenantType } from "../platform/groups";
import { riskIf, turnedOn } from "../platform/kinds/common/edits";
import { tenantData } from "../platform/protection";
import { lossesOf } from "../contract/content-keys";
import type { Risk } from "../platform/risk";
import type { Fields } from "../basics/values";
import { placeIn } from "../platform/differences";
import { findPasswordRisks } from "./password-risks";
import type { ObjectRisk } from "./report";
import { editRisks, exposureRisks } from "../platform/edit-risks";
import { withStandIns } from "../secrets/conceal";
import { kindOf, specOf, type StackFacts, type Subject, type Version } from "../terraform/subject";
import type { Versions } from "./versions";
import { workloadData } from "../workload/protection";
import { workloadRisks } from "./workload-risks";

/** The risks of one object, apart from those that `judge` finds. `shown` fills in defaults and conceals secrets. */
export function objectRisks(
  subject: Subject,
  versions: Versions,
  stack: StackFacts,
  shown: (content: Fields) => Fields,
): ObjectRisk[] {
  const { key: object, action, before, after, live } = subject;
  const risks = before ? destruction(subject, before) : [];
  const { current, desired, result, isSent } = versions;
  if (!after || !result) return risks;
  const kept = action === "replace" ? undefined : current;
  if (!isSent) return risks;

  const judged = (content: Fields): Fields => withStandIns(specOf(shown(content))) as Fields;
  const [old, spec, kind] = [kept && judged(kept), judged(result), kindOf(after)];
  // A comparison of two revisions has no live object, so `judge` does not run and nothing is refused.
  const losses = live === undefined && kind && old ? lossesOf(kind, after.name, old, spec) : [];
  for (const { key, path, message } of losses) {
    risks.push({ risk: "destroys", object, path: placeIn(spec, path), message, refused: false, key });
  }
  for (const { risk, path, message } of specRisks(after, old, spec, stack)) {
    const reported = risk === "impossible" ? "ignored" : risk;
    risks.push({ risk: reported, object, path: placeIn(spec, path), message, refused: false });
  }
  if (!kind || !old || !desired) return risks;
  return [
    ...risks,
    ...findPasswordRisks(object, { kind, name: after.name, before: old, after: judged(desired) }, stack),
  ];
}

function specRisks(object: Version, before: Fields | undefined, after: Fields, { platform }: StackFacts): Risk[] {
  const kind = kindOf(object);
  if (!kind && isTenantType(object)) {
    // Every chart that has this switch means the same by it.
    return riskIf(turnedOn(before?.external, after.external), "exposes", ["external"], "gets a public address");
  }
  if (!kind) return workloadRisks(object, before, after);
  return before ? editRisks(kind, before, after, platform) : exposureRisks(kind, after, platform);
}

function destruction(subject: Subject, before: Version): ObjectRisk[] {
  const { key: object, action, live } = subject;
  if (live === null) return [];
  if (action === "replace") return [replacement(subject, before)];
  if (action !== "destroy") return [];
  if (isTenantType(before) && before.kind === PLAN) {
    return [{ risk: "disrupts", object, message: "its backups stop; those already taken stay", refused: false }];
  }
  const data = dataOf(before);
  return data ? [{ risk: "destroys", object, message: `is deleted with ${data}`, refused: false }] : [];
}

function replacement(subject: Subject, before: Version): ObjectRisk {
  const { key: object, after, isReaddressed, isImmutable } = subject;
  const data = dataOf(before);
  const refused = after?.isProtected === true;
  const remedies = [
    [isReaddressed, "; to keep it, move its old address to the new one"],
    [before.namespace !== after?.namespace, "; use a new stack for another tenant"],
    [isImmutable, ", since the API cannot make this change in place"],
  ] as const;
  const remedy = remedies.find(([applies]) => applies)?.[1] ?? "";
  const message = `is deleted${data ? ` with ${data},` : ""} and made again${remedy}`;
  return { risk: data ? "destroys" : "disrupts", object, message, refused };
}

function dataOf(object: Version): string | undefined {
  return isTenantType(object) ? tenantData(object.kind) : workloadData(object, object.body);
}
