import { type LiveObject, stubOf } from "../../core/kubernetes/live-object";
import { countOf, listOf } from "../../core/basics/wording";
import { CRD, versionOf } from "../../core/kubernetes/built-in-kinds";
import {
  type Definition,
  definitionName,
  definitionOf,
  droppedVersions,
  servedVersions,
  storageVersion,
} from "../../core/kubernetes/definition";
import { managedFieldsOf } from "../../core/kubernetes/field-set";
import type { ClusterEnvironment } from "../../core/contract/cluster-hooks";
import type { Kubectl } from "../../client/api/kubectl";
import { ignoring } from "../../client/api/failures";
import { clusterKubectl, readClusterAdmin } from "../../client/api/managed-cluster";
import { readClusterObjects } from "../../client/api/stack-objects";
import { declaredIn } from "../../client/api/workload-refusals";
import { printProgress } from "../../client/process/terminal";
import { runWithEnvironment } from "../lib/hook";
import type { SynthesizedStack } from "../../client/app/synthesized";

/** Runs before the CRDs are applied. The API refuses a CRD that drops a version which objects may still be stored in. */
async function migrate(environment: ClusterEnvironment, synthesized: SynthesizedStack): Promise<void> {
  const { stack, definitions } = declaredIn(synthesized);
  const kubectl = clusterKubectl(stack, await readClusterAdmin(stack, environment.DEVSPACE_CA_DATA));
  const crds = await readClusterObjects(
    kubectl,
    stack.objects.filter(({ key }) => key.startsWith(`${CRD}/`)),
  );
  for (const declared of definitions) {
    const crd = crds.get(`${CRD}/${definitionName(declared)}`);
    const live = crd && definitionOf(crd);
    const dropped = live ? droppedVersions(live, declared) : [];
    if (live && dropped.length > 0) await retire(kubectl, live, dropped);
  }
}

/** Retires a CRD's old versions as Kubernetes prescribes: rewrite every object, and then update `storedVersions`. */
async function retire(kubectl: Kubectl, live: Definition, dropped: readonly string[]): Promise<void> {
  const [served] = servedVersions(live);
  const stored = storageVersion(live);
  if (served === undefined || stored === undefined) return;
  const name = definitionName(live);
  const { items } = await kubectl.get<{ items: LiveObject[] }>(`/apis/${live.group}/${served}/${live.names.plural}`);
  for (const object of items) await rewrite(kubectl, object, dropped, `${live.group}/${stored}`);
  const status = JSON.stringify({ status: { storedVersions: [stored] } });
  await kubectl.text([
    "patch",
    "customresourcedefinition",
    name,
    "--subresource=status",
    "--type=merge",
    `--patch=${status}`,
  ]);
  printProgress(
    `${CRD}/${name}: stored ${countOf(items.length, "object")} as ${stored}, to drop ${listOf(dropped, "and")}`,
  );
}

/**
 * Rewrites an object, and moves its managedFields off the dropped versions, which would fail every server-side apply.
 */
async function rewrite(
  kubectl: Kubectl,
  object: LiveObject,
  dropped: readonly string[],
  successor: string,
): Promise<void> {
  const patch = managedFieldsOf(object).flatMap((entry, index) => {
    const path = `/metadata/managedFields/${index}/apiVersion`;
    if (!dropped.includes(versionOf(entry.apiVersion))) return [];
    return [
      { op: "test", path, value: entry.apiVersion },
      { op: "replace", path, value: successor },
    ];
  });
  const input = JSON.stringify(stubOf(object));
  await kubectl
    .text(["patch", "--filename=-", "--type=json", `--patch=${JSON.stringify(patch)}`], { input })
    .catch(ignoring(/\(NotFound\)/));
}

runWithEnvironment<"cluster/migrate">(migrate);
