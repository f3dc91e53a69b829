import { changed, lowered, missingFrom, riskIf } from "../kinds/common/edits";
import type { Risk } from "../risk";
import { childOf, type Fields, isList, valueAt } from "../values";
import { quote } from "../wording";
import { CRD, type ObjectType, qualifiedKind } from "../workload/built-in-kinds";
import { workloadHoldsData } from "../workload/protection";

const DATA = new Map([
  ["Namespace", "everything in it"],
  [CRD, "every object of its kind"],
  ["PersistentVolumeClaim", "its volume"],
]);

/** What deleting an object of a managed cluster destroys. */
export function workloadData(type: ObjectType, manifest: Fields): string | undefined {
  return workloadHoldsData(type, manifest) ? (DATA.get(qualifiedKind(type)) ?? "its hold on its data") : undefined;
}

/** The risks of an edit to one of Kubernetes' own kinds. A new object has no spec `before`. */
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
    case "PersistentVolumeClaim":
      return before ? claimRisks(before, after) : [];
    default:
      return [];
  }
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
