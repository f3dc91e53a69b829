import type { ObjectRisk } from "../../platform/review/report";
import { workloadRefusals } from "../cluster/workload-refusals";
import type { SynthesizedStack } from "../stack/synthesized";

/** What a workload stack's preflight refuses. */
export async function clusterRefusals(stack: SynthesizedStack): Promise<ObjectRisk[]> {
  const refusals = stack.description.cluster === undefined ? [] : await workloadRefusals(stack);
  return refusals.map(({ key, reason: message, destroysData }) =>
    destroysData
      ? { risk: "destroys", object: key, message, refused: true, key }
      : { risk: "ignored", object: key, message, refused: true },
  );
}
