import type { LiveObject } from "../../core/kubernetes/live-object";
import type { Readiness } from "../../core/kubernetes/readiness";
import { valueAt } from "../../core/basics/values";
import { CRD, qualifiedKind } from "../../core/kubernetes/built-in-kinds";
import { definitionOf, servedVersions } from "../../core/kubernetes/definition";
import type { ClusterWaitEnvironment } from "../../core/contract/cluster-hooks";
import { workloadReadiness } from "../../core/workload/readiness";
import { Discovery } from "../../client/api/discovery";
import type { Kubectl } from "../../client/api/kubectl";
import { clusterKubectl, readClusterAdmin } from "../../client/api/managed-cluster";
import { readClusterObjects } from "../../client/api/stack-objects";
import { runWithEnvironment } from "../lib/hook";
import { waitUntilReady } from "../lib/progress";
import type { SynthesizedStack } from "../../client/app/synthesized";

async function wait(environment: ClusterWaitEnvironment, stack: SynthesizedStack): Promise<void> {
  const block = valueAt(stack.config, ["resource", "null_resource", environment.DEVSPACE_WAIT]);
  const addresses = new Set(valueAt(block, ["lifecycle", "replace_triggered_by"]) as string[]);
  const objects = stack.description.objects.filter(({ address }) => addresses.has(address));
  // An object that has been ready is not read again: a finished Job may delete itself, and CRDs are large.
  const seen = new Map<string, Readiness>();
  let kubectl: Kubectl | undefined;

  const keys = objects.map(({ key }) => key);
  await waitUntilReady(keys, Number(environment.DEVSPACE_TIMEOUT_SECONDS), async () => {
    kubectl ??= clusterKubectl(
      stack.description,
      await readClusterAdmin(stack.description, environment.DEVSPACE_CA_DATA),
    );
    const discovery = new Discovery(kubectl);
    const pending = objects.filter(({ key }) => !seen.get(key)?.ready);
    const live = await readClusterObjects(kubectl, pending, discovery);
    for (const { key } of pending) seen.set(key, await readinessOf(live.get(key), discovery));
    return (key) => seen.get(key) ?? workloadReadiness(undefined);
  });
}

/** An object's readiness. A CRD stays Established when it gains a version, so discovery must confirm each version. */
async function readinessOf(object: LiveObject | undefined, discovery: Discovery): Promise<Readiness> {
  const readiness = workloadReadiness(object);
  const definition = readiness.ready && object && qualifiedKind(object) === CRD ? definitionOf(object) : undefined;
  if (!definition) return readiness;
  for (const version of servedVersions(definition)) {
    const served = await discovery.exactly({
      apiVersion: `${definition.group}/${version}`,
      kind: definition.names.kind,
    });
    if (!served) return { ready: false, message: `the API does not serve ${version} yet` };
  }
  return readiness;
}

runWithEnvironment<"cluster/wait">(wait);
