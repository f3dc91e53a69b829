import { Baseline, readinessOfRevision } from "../../core/contract/baseline";
import { type Circumstances, readinessOf } from "../../core/platform/health/readiness";
import { workloadReadiness } from "../../core/workload/readiness";
import type { LiveObject } from "../../core/kubernetes/live-object";
import type { Readiness } from "../../core/kubernetes/readiness";
import { oneLine } from "../../client/process/terminal";
import { deployedRevision } from "./revision";

/**
 * Whether the object is ready with its live manifest, whatever the code says. Only tenant objects have `circumstances`.
 */
export function ownReadiness(live: LiveObject, circumstances?: Circumstances): Readiness {
  if (!circumstances) return workloadReadiness(live);
  const deployed = deployedRevision(live);
  return deployed === undefined
    ? readinessOf(live, circumstances)
    : readinessOfRevision(live, deployed, new Baseline(), circumstances);
}

/** The paragraph that says why an object is not ready, if there is a cause to name. */
export function causeLines({ key, causes }: { readonly key: string; readonly causes: readonly string[] }): string[] {
  return causes.length > 0 ? ["", `Why ${key} is not ready:`, ...causes.map((cause) => `  ${oneLine(cause)}`)] : [];
}
