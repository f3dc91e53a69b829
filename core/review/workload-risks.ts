import { changed, lowered, missingFrom, riskIf } from "../platform/kinds/common/edits";
import type { Risk } from "../platform/risk";
import { childOf, type Fields, isList, valueAt } from "../basics/values";
import { quote } from "../basics/wording";
import { type ObjectType, qualifiedKind } from "../kubernetes/built-in-kinds";
import { differences } from "../platform/differences";

/** The risks of an edit to a built-in Kubernetes kind. `before` is `undefined` for a new object. */
export function workloadRisks(type: ObjectType, before: Fields | undefined, after: Fields): Risk[] {
  switch (qualifiedKind(type)) {
    case "Service": {
      const isPublished = after.type === "LoadBalancer" && before?.type !== after.type;
      return riskIf(isPublished, "exposes", ["type"], "gets a public address");
    }
    case "Ingress": {
      const added = missingFrom(hostsOf(after), hostsOf(before));
      return riskIf(added.length > 0, "exposes", ["rules"], `publishes ${added.map(quote).join(", ")}`);
    }
    case "Deployment":
    case "StatefulSet":
      return before ? restartRisks(type, before, after) : [];
    case "PersistentVolumeClaim":
      return before ? claimRisks(before, after) : [];
    default:
      return [];
  }
}

/** A Deployment's rolling update starts new pods first, and so is no risk. These stop a pod before its successor runs. */
function restartRisks({ kind }: ObjectType, before: Fields, after: Fields): Risk[] {
  const stopsFirst =
    kind === "StatefulSet"
      ? valueAt(after, ["updateStrategy", "type"]) !== "OnDelete"
      : valueAt(after, ["strategy", "type"]) === "Recreate";
  const isRestarted =
    stopsFirst &&
    before.replicas !== 0 &&
    differences(before.template, after.template, undefined, ["spec", "template"]).length > 0;
  return riskIf(isRestarted, "disrupts", ["template"], "each pod stops before its replacement starts");
}

function hostsOf(spec: Fields | undefined): unknown[] {
  return isList(spec?.rules) ? [...new Set(spec.rules.map((rule) => childOf(rule, "host") ?? "*"))] : [];
}

function claimRisks(before: Fields, after: Fields): Risk[] {
  const size = ["resources", "requests", "storage"];
  const isShrunk = lowered(valueAt(before, size), valueAt(after, size));
  const isReclassed = changed(before.storageClassName, after.storageClassName);
  return [
    ...riskIf(isShrunk, "ignored", size, "volumes never shrink, so the API refuses this"),
    ...riskIf(isReclassed, "ignored", ["storageClassName"], "a claim keeps its class, so the API refuses this"),
  ];
}
