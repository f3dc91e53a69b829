import { createHash } from "node:crypto";
import { type Fields, valueAt } from "../../core/basics/values";
import { HANDOVER } from "../../core/contract/addresses";
import type { ClusterPreflightQuery, ClusterPreflightResult, Refusal } from "../../core/contract/cluster-hooks";
import { fromJson, toJson } from "../../core/contract/json";
import type { StackDescription } from "../../core/contract/stack-description";
import { DryRun, type Obstacle } from "../../core/workload/preflight/dry-run";
import { installationOf } from "../../core/workload/preflight/installation";
import { refusalLines, refusalsOf } from "../../core/workload/preflight/refusals";
import { type Candidate, type Write, writeOf } from "../../core/workload/preflight/writes";
import { dryRunner } from "../../client/api/dry-run";
import { clusterKubectl, readClusterAdmin } from "../../client/api/managed-cluster";
import { declaredIn, observe } from "../../client/api/workload-refusals";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { printable } from "../../client/process/terminal";
import { readStateResources } from "../../client/terraform/state-resources";
import { answerQuery } from "../lib/hook";

/** Compares a workload stack with its cluster. The result says why the plan must fail, or else how the deploy must go. */
async function preflight(query: ClusterPreflightQuery, synthesized: SynthesizedStack): Promise<ClusterPreflightResult> {
  const declared = declaredIn(synthesized);
  const { stack } = declared;
  const admin = await readClusterAdmin(stack, query.caData);
  const [observed, state] = await Promise.all([
    observe(clusterKubectl(stack, admin), synthesized),
    readStateResources(synthesized),
  ]);
  const bodies = new Map(Object.entries(fromJson(query.bodies)));
  const candidates = stack.objects.map((object): Candidate => {
    const block = valueAt(synthesized.config, ["resource", ...object.address.split(".")]) as Fields;
    const body = object.revision === undefined ? bodies.get(object.key) : String(block.yaml_body);
    return { object, block, body, held: state.get(object.address), live: observed.live.get(object.key) };
  });

  const known = refusalsOf(declared, observed);
  const writes = candidates.flatMap((candidate) => writeOf(candidate) ?? []);
  const existing = new Set([...observed.namespaces].filter((name) => observed.live.has(`Namespace/${name}`)));
  const obstacles = (await new DryRun(writes, existing, dryRunner(stack, admin)).obstacles()).filter(
    ({ write }) => !known.some(({ key }) => key === write.object.key),
  );
  const refusals = [...known, ...(await refusalsAmong(obstacles, stack))];
  // Terraform does not wrap an indented line, so these can be copied.
  const lines = [
    `This change cannot be made in the cluster ${stack.cluster ?? ""}:`,
    ...refusalLines(refusals, stack.allowDestroy),
  ];
  const installations = fromJson(query.releases).map(
    (name) => [name, installationOf(name, candidates, state)] as const,
  );
  return {
    refusal: refusals.length > 0 ? printable(lines.join("\n  ")) : "",
    refusals: toJson(refusals),
    replaced: toJson(replacedKeys(candidates, obstacles)),
    installations: toJson(Object.fromEntries(installations)),
    ...handovers(writes, state.get(HANDOVER)),
  };
}

async function refusalsAmong(obstacles: readonly Obstacle[], stack: StackDescription): Promise<Refusal[]> {
  const refused = obstacles.filter((obstacle) => "reason" in obstacle);
  if (refused.length === 0) return [];
  // Every plan waits for this file, and only one that is refused needs the model of secrets.
  const { maskedReason } = await import("../../core/secrets/masked-reason.js");
  return refused.map(({ write, reason }) => ({ key: write.object.key, reason: maskedReason(reason, write, stack) }));
}

/** An object stays listed until its next change, since turning `force_new` off would be a change by itself. */
function replacedKeys(candidates: readonly Candidate[], obstacles: readonly Obstacle[]): string[] {
  const now = obstacles.filter((obstacle) => "needsReplacement" in obstacle).map(({ write }) => write);
  const earlier = candidates.filter(({ body, held }) => held?.force_new === true && held.yaml_body === body);
  return [...now, ...earlier].map(({ object }) => object.key);
}

function handovers(
  writes: readonly Write[],
  step: Fields | undefined,
): Pick<ClusterPreflightResult, "handovers" | "handoverId"> {
  const pending = writes.filter(({ handover }) => handover);
  const last = valueAt(step, ["triggers", "id"]);
  const lastId = typeof last === "string" ? last : "";
  return {
    handovers: toJson(pending.map(({ object }) => object.key)),
    handoverId: pending.length > 0 ? createHash("sha256").update(lastId).digest("hex").slice(0, 8) : lastId,
  };
}

answerQuery<"cluster/preflight">(preflight);
