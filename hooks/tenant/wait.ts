import { fromJson } from "../../core/contract/json";
import { Baseline, readinessOfRevision } from "../../core/contract/baseline";
import { tenantKeyOf } from "../../core/contract/keys";
import type { StackDescription } from "../../core/contract/stack-description";
import type { WaitEnvironment } from "../../core/contract/tenant-hooks";
import { conditionOf, type LiveObject } from "../../core/kubernetes/live-object";
import type { Readiness } from "../../core/kubernetes/readiness";
import type { Mask } from "../../core/secrets/masking";
import { tenantAccess } from "../../client/api/access";
import { Kubectl } from "../../client/api/kubectl";
import { listTenantObjects } from "../../client/api/tenant-objects";
import { readCircumstances } from "../../client/api/tenant-parts";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { runWithEnvironment } from "../lib/hook";
import { waitUntilReady } from "../lib/progress";

// A wait only reads, because a write that leaves the spec unchanged can orphan an object's release. Modules that most
// waits do not need are slow to load, so they are imported where they are used.

async function wait(environment: WaitEnvironment, synthesized: SynthesizedStack): Promise<void> {
  const stack = synthesized.description;
  const { DEVSPACE_OBJECT: only, DEVSPACE_CA_DATA: caData } = environment;
  const baseline = new Baseline(environment.DEVSPACE_BASELINE);
  const objects = stack.objects.filter(({ key, waitForReady }) => (only ? key === only : waitForReady));
  const computed = fromJson(environment.DEVSPACE_REVISIONS);
  const revisions = new Map(objects.map(({ key, revision }) => [key, revision ?? computed[key] ?? ""]));
  const keys = [...revisions.keys()];
  const kinds = objects.map(({ kind }) => kind);
  const kubectl = new Kubectl(tenantAccess(stack, caData));
  let live = new Map<string, LiveObject>();

  const look = async (): Promise<(key: string) => Readiness> => {
    live = await listTenantObjects(kubectl, stack.tenant, kinds);
    const awaited = keys.flatMap((key) => live.get(key) ?? []);
    const circumstances = await readCircumstances(kubectl, stack.tenant, awaited);
    const hasFailure = awaited.some((object) => conditionOf(object, "Ready")?.status === "False");
    const mask = hasFailure ? await maskerOf(synthesized, live) : undefined;
    const readinessOf = (key: string): Readiness => {
      const { ready, message } = readinessOfRevision(live.get(key), revisions.get(key) ?? "", baseline, circumstances);
      return { ready, message: mask?.(message) ?? message };
    };
    const upgraded = awaited.filter(
      (object) => baseline.showsOtherVersion(object) && readinessOf(tenantKeyOf(object)).ready,
    );
    const ofNodes = await nodeReadiness(stack, upgraded, caData);
    return (key) => ofNodes.get(key) ?? readinessOf(key);
  };
  await waitUntilReady(keys, Number(environment.DEVSPACE_TIMEOUT_SECONDS), look, async (slow) => {
    const { readCauses } = await import("../../client/api/tenant-causes.js");
    const [causes, mask] = await Promise.all([
      readCauses(kubectl, stack.tenant, slow, live),
      maskerOf(synthesized, live),
    ]);
    return new Map([...causes].map(([key, lines]) => [key, lines.map(mask)]));
  });
}

/** By key, whether the nodes of each of these clusters run its version. */
async function nodeReadiness(
  stack: StackDescription,
  clusters: readonly LiveObject[],
  caData: string,
): Promise<Map<string, Readiness>> {
  const readiness = new Map<string, Readiness>();
  for (const cluster of clusters) {
    const { readNodeReadiness } = await import("../../client/api/cluster-nodes.js");
    readiness.set(tenantKeyOf(cluster), await readNodeReadiness(stack, cluster, caData));
  }
  return readiness;
}

async function maskerOf(stack: SynthesizedStack, live: ReadonlyMap<string, LiveObject>): Promise<Mask> {
  const { liveMasker } = await import("../../client/app/live-masker.js");
  return liveMasker(stack, live);
}

runWithEnvironment<"tenant/wait">(wait);
