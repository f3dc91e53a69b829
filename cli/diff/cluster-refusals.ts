import type { ObjectRisk } from "../../platform/review/report";
import { valueAt } from "../../platform/values";
import { textOf } from "../terraform/manifest";
import { type Plan, PREFLIGHT } from "../terraform/plan-json";

/** What a workload stack's preflight refuses, from its lines of the form `key: reason`. */
export function clusterRefusals(plan: Plan): ObjectRisk[] {
  const preflight = plan.prior_state?.values?.root_module?.resources?.find(({ address }) => address === PREFLIGHT);
  const refusal = textOf(valueAt(preflight?.values, ["result", "refusal"])) ?? "";
  return [...refusal.matchAll(/^ +(\S+): (.+)$/gm)].map(([, object = "", message = ""]) =>
    message.startsWith("would be destroyed")
      ? { risk: "destroys", object, message, refused: true, key: object }
      : { risk: "ignored", object, message, refused: true },
  );
}
