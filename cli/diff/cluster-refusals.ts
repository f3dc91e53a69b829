import type { ObjectRisk } from "../../platform/review/report";
import { workloadRefusals } from "../cluster/workload-refusals";
import type { SynthesizedStack } from "../stack/synthesized";

/** What a workload stack's preflight refuses, from its lines of the form `key: reason`. */
export async function clusterRefusals(stack: SynthesizedStack): Promise<ObjectRisk[]> {
  const lines = stack.description.cluster === undefined ? [] : await workloadRefusals(stack);
  return [...lines.join("\n").matchAll(/^(\S+): (.+)$/gm)].map(([, object = "", message = ""]) =>
    message.startsWith("would be destroyed")
      ? { risk: "destroys", object, message, refused: true, key: object }
      : { risk: "ignored", object, message, refused: true },
  );
}
