import { type Condition, conditionOf, type LiveObject } from "../../kubernetes/live-object";
import type { Readiness } from "../../kubernetes/readiness";
import { findKind } from "../catalogue";
import { hasChart } from "../groups";
import { type Health, MONITORED } from "./health";
import { partsOf } from "./parts";

/** What an object's readiness depends on, apart from the object itself. */
export interface Circumstances {
  /** The tenant's monitors. They matter only for an object that `needsMonitors`. */
  readonly monitors: readonly LiveObject[];
  /** The time, in milliseconds. */
  readonly now: number;
}

/**
 * A chart that cannot be rendered or applied fails well within this time. After that, Helm is only waiting for pods.
 */
const HELM_APPLIES_WITHIN_MS = 15_000;

const HELM_TIMEOUT = /timeout waiting for|timed out waiting for|context deadline exceeded/;

/** Whether a tenant object's conditions say that it is ready. They may still be about an earlier spec. */
export function readinessOf(object: LiveObject | undefined, { monitors, now }: Circumstances): Readiness {
  if (!object) return { ready: false, message: "the object does not exist" };
  if (object.metadata.deletionTimestamp) return { ready: false, message: "the object is being deleted" };
  if (!hasChart(object.kind)) return { ready: true, message: "it is stored, and reports no status" };
  const release = conditionOf(object, "Ready");
  if (!release) return { ready: false, message: "the platform has not reported on it yet" };

  const health = healthOf(object);
  if (release.status === "True") {
    const trouble = needsMonitors(object) ? podTrouble(object, health, monitors) : undefined;
    return { ready: trouble === undefined, message: trouble ?? wordsOf(release) };
  }
  if (health.mayBeIdle && isOnlyWaiting(release, now)) {
    return { ready: true, message: `it may be idle, so Helm is not waited for: ${wordsOf(release)}` };
  }
  return { ready: false, message: wordsOf(release) };
}

/** Whether the monitors must be read, because the object's conditions do not prove that its pods are ready. */
export function needsMonitors(object: LiveObject): boolean {
  const { pods } = healthOf(object);
  if (pods === "ignored" || conditionOf(object, "Ready")?.status !== "True") return false;
  const workloads = conditionOf(object, "WorkloadsReady");
  return workloads ? workloads.status !== "True" : pods === "required";
}

function healthOf({ kind, metadata, spec }: LiveObject): Health {
  return findKind(kind)?.health?.(metadata.name, spec ?? {}) ?? MONITORED;
}

function wordsOf({ message, reason }: Condition): string {
  return message ?? reason ?? "";
}

function isOnlyWaiting({ status, reason, message = "", lastTransitionTime = "" }: Condition, now: number): boolean {
  // A timeout in a Helm hook is a real failure: the hook has not done its work, such as applying an edit to a machine.
  if (status === "False")
    return HELM_TIMEOUT.test(message) && !/\bhooks?\b|\b(pre|post)-(install|upgrade)\b/.test(message);
  return reason === "Progressing" && now - Date.parse(lastTransitionTime) >= HELM_APPLIES_WITHIN_MS;
}

/** Why an object's pods are not ready. Reads the monitors, as `WorkloadsReady` can be missing or count a broken one. */
function podTrouble(object: LiveObject, health: Health, all: readonly LiveObject[]): string | undefined {
  const monitors = partsOf({ kind: object.kind, name: object.metadata.name }, all).filter(
    ({ metadata }) => metadata.name !== health.brokenMonitor,
  );
  if (monitors.length === 0) {
    const workloads = conditionOf(object, "WorkloadsReady");
    return workloads ? wordsOf(workloads) : (health.whenUnmonitored ?? "the platform has not reported on its pods yet");
  }
  const failing = monitors.filter(({ status }) => status?.operational !== true);
  return failing.length > 0 ? failing.map(describeMonitor).join(", ") : undefined;
}

function describeMonitor({ metadata: { name }, spec, status }: LiveObject): string {
  if (status?.operational !== false) return `the pods of ${name} have not been counted yet`;
  return `${name} has ${Number(status.availableReplicas ?? 0)} of ${Number(spec?.minReplicas ?? 1)} required pods ready`;
}
