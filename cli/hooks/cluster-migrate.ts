import type { LiveObject } from "../../platform/live-object";
import { countOf, listOf } from "../../platform/wording";
import { CRD, versionOf } from "../../platform/workload/built-in-kinds";
import {
  type Definition,
  definitionName,
  definitionOf,
  droppedVersions,
  servedVersions,
  storageVersion,
} from "../../platform/workload/definition";
import { managedFieldsOf } from "../../platform/workload/refusals";
import type { Kubectl } from "../cluster/kubectl";
import { clusterKubectl, ignoring } from "../cluster/managed-cluster";
import { readClusterObjects } from "../cluster/stack-objects";
import { declaredIn } from "../cluster/workload-refusals";
import { reportFailure } from "../failure";
import { printProgress } from "../terminal";
import { adminOf } from "./cluster-admin";
import { currentSynthesizedStack } from "./hook";

/** Runs before the CRDs are applied. The API refuses a CRD that drops a version which objects may still be stored in. */
async function migrate(): Promise<void> {
  const { stack, definitions } = declaredIn(currentSynthesizedStack());
  const kubectl = clusterKubectl(stack, await adminOf(stack));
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

/** Kubernetes' own procedure: write every object once, which stores it in the current version, and then say so. */
async function retire(kubectl: Kubectl, live: Definition, dropped: readonly string[]): Promise<void> {
  const [served] = servedVersions(live);
  const stored = storageVersion(live);
  if (served === undefined || stored === undefined) return;
  const name = definitionName(live);
  const { items } = await kubectl.json<{ items: LiveObject[] }>([
    "get",
    `--raw=/apis/${live.group}/${served}/${live.names.plural}`,
  ]);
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

/** An owner's entry in a version that is gone would make every later server-side apply fail. */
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
  const { apiVersion, kind, metadata } = object;
  const input = JSON.stringify({ apiVersion, kind, metadata: { name: metadata.name, namespace: metadata.namespace } });
  await kubectl
    .text(["patch", "--filename=-", "--type=json", `--patch=${JSON.stringify(patch)}`], { input })
    .catch(ignoring(/\(NotFound\)/));
}

migrate().catch(reportFailure);
