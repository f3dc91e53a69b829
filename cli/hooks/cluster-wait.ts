import type { LiveObject } from "../../platform/live-object";
import type { Readiness } from "../../platform/readiness";
import { valueAt } from "../../platform/values";
import { CRD, qualifiedKind } from "../../platform/workload/built-in-kinds";
import { definitionOf, servedVersions } from "../../platform/workload/definition";
import type { ClusterWaitEnvironment } from "../../platform/workload/hooks";
import { workloadReadiness } from "../../platform/workload/readiness";
import { Discovery } from "../cluster/discovery";
import type { Kubectl } from "../cluster/kubectl";
import { clusterKubectl } from "../cluster/managed-cluster";
import { readClusterObjects } from "../cluster/stack-objects";
import { reportFailure } from "../failure";
import { adminOf } from "./cluster-admin";
import { currentSynthesizedStack } from "./hook";
import { waitUntilReady } from "./progress";

async function wait(environment: ClusterWaitEnvironment): Promise<void> {
  const stack = currentSynthesizedStack();
  const block = valueAt(stack.config, ["resource", "null_resource", environment.DEVSPACE_WAIT]);
  const addresses = new Set(valueAt(block, ["lifecycle", "replace_triggered_by"]) as string[]);
  const objects = stack.description.objects.filter(({ address }) => addresses.has(address));
  // An object that has been ready is not read again: a finished Job may delete itself, and CRDs are large.
  const seen = new Map<string, Readiness>();
  let kubectl: Kubectl | undefined;

  const keys = objects.map(({ key }) => key);
  await waitUntilReady(keys, Number(environment.DEVSPACE_TIMEOUT_SECONDS), async () => {
    kubectl ??= clusterKubectl(stack.description, await adminOf(stack.description));
    const discovery = new Discovery(kubectl);
    const pending = objects.filter(({ key }) => !seen.get(key)?.ready);
    const live = await readClusterObjects(kubectl, pending, discovery);
    for (const { key } of pending) seen.set(key, await readinessOf(live.get(key), discovery));
    return (key) => seen.get(key) ?? workloadReadiness(undefined);
  });
}

/** A CRD stays Established when it gains a version, so only discovery tells when that is served. */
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

wait(process.env as unknown as ClusterWaitEnvironment).catch(reportFailure);
