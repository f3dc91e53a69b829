import { availableParallelism } from "node:os";
import type { Fields } from "../../core/basics/values";
import { FIELD_MANAGER } from "../../core/contract/annotations";
import { ACCEPTED, type Answer, answerIn } from "../../core/workload/preflight/api-answers";
import type { Ask, Verb } from "../../core/workload/preflight/dry-run";
import { ClusterError } from "./failures";
import type { Kubectl } from "./kubectl";

const COMMANDS: Readonly<Record<Verb, readonly string[]>> = {
  apply: ["apply", "--server-side"],
  force: ["apply", "--server-side", "--force-conflicts"],
  create: ["create"],
};

/** As the provider sends a manifest, which is without strict validation. */
const FLAGS = ["--dry-run=server", `--field-manager=${FIELD_MANAGER}`, "--validate=false", "--filename=-"];

const BATCH_SIZE = 32;
const TIMEOUT_SECONDS = 300;

interface Question {
  readonly verb: Verb;
  readonly manifest: Fields;
  readonly resolve: (answer: Answer) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * Sends dry runs to a managed cluster. None may reach the tenant's API, which would carry it
 * out. Questions that are asked together share a run of kubectl.
 */
export function dryRunner(kubectl: Kubectl): Ask {
  if (kubectl.isTenant) throw new Error("a dry run was about to go to the tenant's API");
  const waiting: Question[] = [];
  let running = 0;
  const drain = (): void => {
    while (running < availableParallelism() && waiting.length > 0) {
      const batch = waiting.filter(({ verb }) => verb === waiting[0]?.verb).slice(0, BATCH_SIZE);
      for (const question of batch) waiting.splice(waiting.indexOf(question), 1);
      running++;
      void answer(kubectl, batch).then(() => {
        running--;
        drain();
      });
    }
  };
  return (verb, manifest) =>
    new Promise((resolve, reject) => {
      if (waiting.push({ verb, manifest, resolve, reject }) === 1) setImmediate(drain);
    });
}

/** kubectl does not always say which object of a list was refused, so a refused list is halved until that is clear. */
async function answer(kubectl: Kubectl, batch: readonly Question[]): Promise<void> {
  const [first] = batch;
  if (!first) return;
  const input = JSON.stringify({ apiVersion: "v1", kind: "List", items: batch.map(({ manifest }) => manifest) });
  try {
    await kubectl.text([...COMMANDS[first.verb], ...FLAGS], { input, timeoutSeconds: TIMEOUT_SECONDS });
    for (const { resolve } of batch) resolve(ACCEPTED);
  } catch (error) {
    const refusal = error instanceof ClusterError ? answerIn(error.output) : undefined;
    if (!refusal) for (const { reject } of batch) reject(error);
    else if (batch.length === 1) first.resolve(refusal);
    else
      for (const half of [0, 1])
        await answer(
          kubectl,
          batch.filter((_question, index) => index % 2 === half),
        );
  }
}
