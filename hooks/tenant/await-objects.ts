import { untilGone } from "../../client/api/gone";
import { tenantAccess } from "../../client/api/access";
import { Kubectl } from "../../client/api/kubectl";
import { listTenantObjects } from "../../client/api/tenant-objects";
import { readCircumstances } from "../../client/api/tenant-parts";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { withoutSecrets } from "../../client/guard/readiness";
import { valueAt } from "../../core/basics/values";
import { BOOKKEEPING } from "../../core/contract/addresses";
import { revisionIn } from "../../core/contract/annotations";
import { Baseline, readinessOfRevision } from "../../core/contract/baseline";
import type { ReadyQuery } from "../../core/contract/guard-hooks";
import { fromJson } from "../../core/contract/json";
import type { LiveObject } from "../../core/kubernetes/live-object";
import type { Readiness } from "../../core/kubernetes/readiness";
import { readDeclared } from "../../core/terraform/code";
import { reportProgress } from "../lib/step";
import { untilReady } from "../lib/until-ready";

// A wait only reads, because a write that leaves the spec unchanged can orphan an object's release. Modules that most
// waits do not need are slow to load, so they are imported where they are used.

/** Waits for the step's objects, and in the last step also for the deletes. */
export async function awaitObjects(query: ReadyQuery, stack: SynthesizedStack): Promise<void> {
  const kubectl = new Kubectl(tenantAccess(stack.description, query.caData));
  const deleted = query.wait === BOOKKEEPING.ready ? fromJson(query.memory).rollout?.deleted : undefined;
  // Each is seen to its end, so that one failure does not hide the other.
  const outcomes = await Promise.allSettled([
    untilRunning(kubectl, query, stack),
    untilGone(kubectl, stack.description, deleted ?? {}, reportProgress),
  ]);
  const [first, second] = outcomes.flatMap((outcome) =>
    outcome.status === "rejected" ? [outcome.reason as Error] : [],
  );
  if (first && second) first.message += `\n${second.message}`;
  if (first) throw first;
}

function untilRunning(kubectl: Kubectl, query: ReadyQuery, synthesized: SynthesizedStack): Promise<void> {
  const { description: stack, config } = synthesized;
  const baseline = new Baseline(fromJson(query.memory).rollout?.baseline);
  const values = fromJson(query.values);
  const objects = stack.objects.filter(({ wait }) => wait === query.wait);
  const revisions = objects.map((object) => {
    const annotations = (): unknown =>
      valueAt(readDeclared(object, config, values).manifest, ["metadata", "annotations"]);
    return [object.key, object.revision ?? revisionIn(annotations()) ?? ""] as const;
  });
  const [keys, kinds] = [objects.map(({ key }) => key), objects.map(({ kind }) => kind)];
  let live = new Map<string, LiveObject>();

  const look = async (): Promise<Map<string, Readiness>> => {
    live = await listTenantObjects(kubectl, stack.tenant, kinds);
    const circumstances = await readCircumstances(
      kubectl,
      stack.tenant,
      keys.flatMap((key) => live.get(key) ?? []),
    );
    const readiness = new Map<string, Readiness>();
    for (const [key, revision] of revisions) {
      const object = live.get(key);
      readiness.set(key, readinessOfRevision(object, revision, baseline, circumstances));
      if (!object || !readiness.get(key)?.ready || !baseline.showsOtherVersion(object)) continue;
      const { readNodeReadiness } = await import("../../client/api/cluster-nodes.js");
      readiness.set(key, await readNodeReadiness(stack, object, query.caData));
    }
    return withoutSecrets(readiness, synthesized, live);
  };
  return untilReady(keys, stack.readyTimeoutSeconds, look, async (slow) => {
    const [{ readCauses }, { liveMasker }] = await Promise.all([
      import("../../client/api/tenant-causes.js"),
      import("../../client/app/live-masker.js"),
    ]);
    const [causes, mask] = [await readCauses(kubectl, stack.tenant, slow, live), liveMasker(synthesized, live)];
    return new Map([...causes].map(([key, lines]) => [key, lines.map(mask)]));
  });
}
