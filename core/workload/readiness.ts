import { type Condition, conditionOf, type LiveObject } from "../kubernetes/live-object";
import type { Readiness } from "../kubernetes/readiness";
import { childOf, valueAt } from "../basics/values";
import { builtInKind, CRD, type ObjectType } from "../kubernetes/built-in-kinds";

/** Returns why an object is not ready, or `undefined` if it is. */
type Rule = (object: LiveObject) => string | undefined;

const RULES: Readonly<Record<string, Rule>> = {
  APIService: (object) => unmet(object, "Available"),
  [CRD]: (object) => failing(object, "NamesAccepted") ?? unmet(object, "Established"),
  DaemonSet: (object) => unobserved(object) ?? daemonSetRollout(object),
  Deployment: (object) => unobserved(object) ?? deploymentRollout(object),
  Job: jobCompletion,
  Pod: (object) => (object.status?.phase === "Succeeded" ? undefined : unmet(object, "Ready")),
  ReplicaSet: (object) => unobserved(object) ?? short(object, "availableReplicas", replicas(object), "available"),
  StatefulSet: (object) => unobserved(object) ?? statefulSetRollout(object),
};

/** Whether objects of a type need a wait, as opposed to being ready as soon as they exist. */
export function hasReadiness(type: ObjectType): boolean {
  return builtInKind(type) === undefined || Object.hasOwn(RULES, type.kind);
}

/** Whether an object in a managed cluster is ready with its current spec. */
export function workloadReadiness(object: LiveObject | undefined): Readiness {
  if (!object) return { ready: false, message: "the object does not exist" };
  if (object.metadata.deletionTimestamp) return { ready: false, message: "the object is being deleted" };
  const rule = builtInKind(object) ? (childOf(RULES, object.kind) as Rule | undefined) : customResource;
  const lack = rule?.(object);
  return { ready: lack === undefined, message: lack ?? "" };
}

/** The rule for custom kinds. Many never report `Ready`, so an object without that condition counts as ready. */
function customResource(object: LiveObject): string | undefined {
  const ready = Array.isArray(object.status?.conditions) ? conditionOf(object, "Ready") : undefined;
  if (!ready) return undefined;
  const observed = childOf(ready, "observedGeneration") ?? object.status?.observedGeneration;
  return (typeof observed === "number" ? unobserved(object, observed) : undefined) ?? unmet(object, "Ready");
}

function deploymentRollout(object: LiveObject): string | undefined {
  if (object.spec?.paused === true) return undefined;
  const old = count(object, "replicas") - count(object, "updatedReplicas");
  const lack =
    short(object, "updatedReplicas", replicas(object), "updated") ??
    (old > 0 ? `${old} of the old pods still run` : undefined) ??
    short(object, "availableReplicas", replicas(object), "available");
  const refusal = conditionOf(object, "ReplicaFailure");
  const cause = refusal?.status === "True" ? wordsOf(refusal) : failing(object, "Progressing");
  return lack !== undefined && cause !== undefined ? `${lack}: ${cause}` : lack;
}

function statefulSetRollout(object: LiveObject): string | undefined {
  const partition = Number(valueAt(object.spec, ["updateStrategy", "rollingUpdate", "partition"]) ?? 0);
  const toUpdate = isUpdatedByHand(object) ? 0 : replicas(object) - partition;
  return (
    short(object, "updatedReplicas", toUpdate, "updated") ?? short(object, "readyReplicas", replicas(object), "ready")
  );
}

function daemonSetRollout(object: LiveObject): string | undefined {
  const wanted = count(object, "desiredNumberScheduled");
  return (
    short(object, "updatedNumberScheduled", isUpdatedByHand(object) ? 0 : wanted, "updated") ??
    short(object, "numberAvailable", wanted, "available")
  );
}

function jobCompletion(object: LiveObject): string | undefined {
  if (conditionOf(object, "Complete")?.status === "True" || object.spec?.suspend === true) return undefined;
  const failure = conditionOf(object, "Failed");
  return failure?.status === "True" ? `the job failed: ${wordsOf(failure)}` : "the job has not completed";
}

function unobserved(object: LiveObject, observed = count(object, "observedGeneration")): string | undefined {
  const generation = Number(childOf(object.metadata, "generation") ?? 0);
  return observed < generation ? "its controller has not taken up the new spec" : undefined;
}

function unmet(object: LiveObject, type: string): string | undefined {
  const condition = conditionOf(object, type);
  if (!condition) return `it is not ${type} yet`;
  return condition.status === "True" ? undefined : wordsOf(condition);
}

function failing(object: LiveObject, type: string): string | undefined {
  const condition = conditionOf(object, type);
  return condition?.status === "False" ? wordsOf(condition) : undefined;
}

function wordsOf({ type, status, reason, message }: Condition): string {
  return [message, reason].find(Boolean) ?? `${type} is ${status}`;
}

function short(object: LiveObject, field: string, wanted: number, state: string): string | undefined {
  return count(object, field) < wanted ? `${count(object, field)} of ${wanted} pods are ${state}` : undefined;
}

function count(object: LiveObject, field: string): number {
  return Number(object.status?.[field] ?? 0);
}

function replicas(object: LiveObject): number {
  return Number(object.spec?.replicas ?? 1);
}

function isUpdatedByHand(object: LiveObject): boolean {
  return valueAt(object.spec, ["updateStrategy", "type"]) === "OnDelete";
}
