import { liveMasker } from "../../client/app/live-masker";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { UserError } from "../../core/basics/user-error";
import type { LiveObject } from "../../core/kubernetes/live-object";

type Report = (line: string) => void;

/** Runs work that writes to live objects, with their secrets masked in its reports and its error. A refusal can quote them. */
export async function withSecretsMasked<T>(
  stack: SynthesizedStack,
  live: ReadonlyMap<string, LiveObject>,
  report: Report,
  work: (report: Report) => Promise<T>,
): Promise<T> {
  // Finding the secrets takes long, and most work says nothing.
  const mask = (text: string): string => liveMasker(stack, live)(text);
  try {
    return await work((line) => report(mask(line)));
  } catch (error) {
    if (error instanceof UserError) error.message = mask(error.message);
    throw error;
  }
}
