import { type Fields, valueAt, withValueAt } from "../../core/basics/values";
import type { ChartHooksEnvironment, StoredHooks } from "../../core/contract/chart-hooks";
import { fromJson, type Json } from "../../core/contract/json";
import { hookKeyPrefix } from "../../core/contract/rendering";
import { hasDeletePolicy, inHookOrder } from "../../core/workload/charts/helm-hooks";
import { parseBodyJson } from "../../core/yaml/body-json";
import { clusterKubectl, readClusterAdmin } from "../../client/api/managed-cluster";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { ChartHook } from "./hook";
import { runWithEnvironment } from "../lib/hook";

/** Runs a chart's hooks for one event, one at a time, and deletes them when Helm would. */
async function runHooks(environment: ChartHooksEnvironment, { description, config }: SynthesizedStack): Promise<void> {
  const stored = fromJson(valueAt(config, ["locals", environment.DEVSPACE_HOOKS]) as Json<StoredHooks>);
  const manifests = dueHooks(stored, environment);
  if (manifests.length === 0) return;
  const kubectl = clusterKubectl(description, await readClusterAdmin(description, environment.DEVSPACE_CA_DATA));
  const succeeded: ChartHook[] = [];
  try {
    for (const manifest of manifests) {
      const hook = await ChartHook.of(manifest, stored.namespace, kubectl, description);
      // The stack deploys such an object itself, so deleting it would undo that.
      if (description.objects.some(({ key }) => key === hook.key)) continue;
      await run(hook, environment);
      succeeded.unshift(hook);
    }
  } finally {
    // Only now, since a hook can need an earlier one, such as its service account.
    for (const hook of succeeded) if (hasDeletePolicy(hook.manifest, "hook-succeeded")) await hook.delete();
  }
}

async function run(hook: ChartHook, environment: ChartHooksEnvironment): Promise<void> {
  const timeoutSeconds = Number(environment.DEVSPACE_TIMEOUT_SECONDS);
  await hook.create(`${environment.DEVSPACE_PHASE}-${environment.DEVSPACE_EVENT}`, timeoutSeconds);
  try {
    await hook.finished(timeoutSeconds);
  } catch (error) {
    if (hasDeletePolicy(hook.manifest, "hook-failed")) await hook.delete();
    throw error;
  }
}

function dueHooks({ hooks, places }: StoredHooks, environment: ChartHooksEnvironment): Fields[] {
  const rendered = fromJson(environment.DEVSPACE_PLACES);
  const filled = Object.entries(places).reduce<unknown>(
    (result, [name, path]) => withValueAt(result, path, parseBodyJson(rendered[name] ?? "null")),
    hooks,
  ) as StoredHooks["hooks"];
  const prefix = hookKeyPrefix(environment.DEVSPACE_PHASE, environment.DEVSPACE_EVENT);
  return inHookOrder(Object.entries(filled).flatMap(([key, hook]) => (key.startsWith(prefix) ? [hook] : [])));
}

runWithEnvironment<"chart/hooks">(runHooks);
