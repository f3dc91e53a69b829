import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { connectTo } from "../client/api/stack-objects";
import type { SynthesizedStack } from "../client/app/synthesized";
import { observe } from "../client/guard/observe";
import { identifyDeployer } from "../client/process/deployer";
import type { GateQuery, GateResult } from "../core/contract/guard-hooks";
import { fromJson, toJson } from "../core/contract/json";
import type { Memory } from "../core/contract/memory";
import type { Facts } from "../core/guard/facts";
import { answerQuery } from "./lib/hook";
import { reportProgress, requireSameCode, stopIfRefused } from "./lib/step";

/** The step before an apply's first write: judges again, on fresh reads and the values now known, and then prepares. */
async function gate(query: GateQuery, stack: SynthesizedStack): Promise<GateResult> {
  if (query.at === "") return { memory: query.memory };
  requireSameCode(query.code, stack);
  const deployer = identifyDeployer(stack.description.projectDirectory, resolve(stack.directory, "../.."));
  const kubectl = await connectTo(stack.description, query.caData);
  const look = (): Promise<Facts> => observe(stack, kubectl, fromJson(query.values));
  const first = await look();
  const [{ judge }, { advanceMemory }, { withSecretsMasked }, { prepare }] = await Promise.all([
    import("../core/guard/rules.js"),
    import("../core/guard/verdict.js"),
    import("./lib/masked.js"),
    stack.description.cluster === undefined ? import("./tenant/prepare.js") : import("./cluster/prepare.js"),
  ]);
  const passed = (seen: Facts): Facts => {
    stopIfRefused(judge(seen), stack);
    return seen;
  };
  const facts = passed(first);
  const prepared = await withSecretsMasked(stack, facts.live.objects, reportProgress, (report) =>
    prepare(kubectl, facts, report, () => look().then(passed)),
  );
  const deploy = { id: randomUUID(), at: query.at, ...(await deployer) };
  return { memory: toJson<Memory>(advanceMemory(prepared, deploy)) };
}

answerQuery<"gate">(gate);
