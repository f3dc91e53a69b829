import type { Condition } from "../../core/kubernetes/live-object";

export const CHART_VERSION = "0.0.0+sandbox";

/** One try at installing or upgrading a Helm release. */
export interface Attempt {
  readonly namespace: string;
  readonly release: string;
  readonly chart: string;
  readonly revision: number;
  readonly action: "install" | "upgrade";
}

type Outcome = Pick<Condition, "status" | "reason" | "message">;

/** Flux's conditions during an attempt. `Released` still describes the previous attempt. */
export function progressing(before: readonly Condition[], { action }: Attempt): Condition[] {
  const message = `Running '${action}' action with timeout of 10m0s`;
  const ready = condition(before, "Ready", { status: "Unknown", reason: "Progressing", message });
  return [ready, ...before.filter(({ type }) => type !== "Ready")];
}

/** Flux's conditions after an attempt, which succeeded unless there is a `failure`. */
export function finished(before: readonly Condition[], attempt: Attempt, failure?: string): Condition[] {
  const { namespace, release, revision, action } = attempt;
  const chart = `${attempt.chart}@${CHART_VERSION}`;
  const verb = action === "install" ? "Install" : "Upgrade";
  const outcome: Outcome =
    failure === undefined
      ? {
          status: "True",
          reason: `${verb}Succeeded`,
          message: `Helm ${action} succeeded for release ${namespace}/${release}.v${revision} with chart ${chart}`,
        }
      : {
          status: "False",
          reason: `${verb}Failed`,
          message: `Helm ${action} failed for release ${namespace}/${release} with chart ${chart}: ${failure}`,
        };
  return [condition(before, "Ready", outcome), condition(before, "Released", outcome)];
}

/** A condition that keeps its old time unless it changed, as in Flux. Kubernetes stores the time to the second. */
function condition(before: readonly Condition[], type: "Ready" | "Released", outcome: Outcome): Condition {
  const same = before.find((old) => old.type === type && old.message === outcome.message);
  return same ?? { type, ...outcome, lastTransitionTime: new Date().toISOString().replace(/\.\d+/, "") };
}
