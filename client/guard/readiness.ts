import type { LiveObject } from "../../core/kubernetes/live-object";
import type { Readiness } from "../../core/kubernetes/readiness";
import type { SynthesizedStack } from "../app/synthesized";

/** The readiness of objects with no secret in its messages, since the platform may quote a value. */
export async function withoutSecrets(
  readiness: ReadonlyMap<string, Readiness>,
  stack: SynthesizedStack,
  live: ReadonlyMap<string, LiveObject>,
): Promise<Map<string, Readiness>> {
  const hasTrouble = [...readiness.values()].some(({ ready }) => !ready);
  // Finding the secrets takes long, and most deploys have nothing to report.
  const mask = hasTrouble ? (await import("../app/live-masker.js")).liveMasker(stack, live) : () => "";
  return new Map(
    [...readiness].map(([key, { ready, message }]) => [key, { ready, message: ready ? "" : mask(message) }]),
  );
}
