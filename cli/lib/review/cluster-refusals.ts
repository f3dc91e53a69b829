import { valueAt } from "../../../core/basics/values";
import { PREFLIGHT } from "../../../core/contract/addresses";
import type { ClusterPreflightResult } from "../../../core/contract/cluster-hooks";
import { fromJson } from "../../../core/contract/json";
import type { ObjectRisk } from "../../../core/review/report";
import { type Plan, resourcesIn } from "../../../core/terraform/plan-json";

/** What the preflight of a workload stack has refused in a plan. */
export function clusterRefusals(plan: Plan): ObjectRisk[] {
  const preflight = resourcesIn(plan.prior_state?.values?.root_module).find(({ address }) => address === PREFLIGHT);
  const { refusals } = (valueAt(preflight?.values, ["result"]) ?? {}) as Partial<ClusterPreflightResult>;
  return (refusals ? fromJson(refusals) : []).map(({ key, reason: message, destroysData }) =>
    destroysData
      ? { risk: "destroys", object: key, message, refused: true, key }
      : { risk: "ignored", object: key, message, refused: true },
  );
}
