import type { SynthesizedStack } from "../client/app/synthesized";
import type { ReadyQuery, ReadyResult } from "../core/contract/guard-hooks";
import { fromJson } from "../core/contract/json";
import { answerQuery } from "./lib/hook";
import { requireSameCode } from "./lib/step";

/** The step after an apply's last write, and each wait between objects: ends when what is declared runs. */
async function ready(query: ReadyQuery, stack: SynthesizedStack): Promise<ReadyResult> {
  if (query.at === "") return { rollout: "" };
  requireSameCode(query.code, stack);
  const { awaitObjects } = await (stack.description.cluster === undefined
    ? import("./tenant/await-objects.js")
    : import("./cluster/await-objects.js"));
  await awaitObjects(query, stack);
  return { rollout: fromJson(query.memory).rollout?.id ?? "" };
}

answerQuery<"ready">(ready);
