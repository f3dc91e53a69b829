import { conditionOf, type LiveObject } from "./live-object";

interface ContainerState {
  readonly reason?: string;
  readonly message?: string;
  readonly exitCode?: number;
}

interface ContainerStatus {
  readonly name: string;
  readonly state?: { readonly waiting?: ContainerState; readonly terminated?: ContainerState };
  readonly lastState?: { readonly terminated?: ContainerState };
}

interface PodStatus {
  readonly phase?: string;
  readonly reason?: string;
  readonly initContainerStatuses?: readonly ContainerStatus[];
  readonly containerStatuses?: readonly ContainerStatus[];
}

/** Whether the pod has run to its end, as that of a Job does. */
export function hasEnded({ status }: LiveObject): boolean {
  return status?.phase === "Succeeded" || status?.phase === "Failed";
}

/** Why a pod is not ready. `undefined` if the pod is ready, has succeeded or is being deleted. */
export function podTrouble(pod: LiveObject): string | undefined {
  const {
    phase = "Pending",
    reason,
    initContainerStatuses = [],
    containerStatuses = [],
  } = (pod.status ?? {}) as PodStatus;
  if (pod.metadata.deletionTimestamp || phase === "Succeeded" || conditionOf(pod, "Ready")?.status === "True") {
    return undefined;
  }
  const scheduled = conditionOf(pod, "PodScheduled");
  const detail =
    scheduled?.status === "False"
      ? (scheduled.message ?? scheduled.reason)
      : (reason ?? [...initContainerStatuses, ...containerStatuses].flatMap(containerTrouble)[0]);
  const state = phase === "Running" ? "running but not ready" : phase;
  return `pod ${pod.metadata.name} is ${state}${detail === undefined ? "" : `: ${detail}`}`;
}

/** Why a container is not running. Its termination message is left out, as that output may hold a secret. */
function containerTrouble({ name, state: { waiting, terminated } = {}, lastState }: ContainerStatus): string[] {
  const end = terminated ?? lastState?.terminated;
  const words = [
    waiting && `is in ${waiting.reason ?? "Waiting"}${waiting.message && !end ? ` (${waiting.message})` : ""}`,
    end?.exitCode && `ended with ${end.reason ?? "Error"} (exit code ${end.exitCode})`,
  ].filter(Boolean);
  return words.length > 0 ? [`container ${name} ${words.join(" and ")}`] : [];
}
