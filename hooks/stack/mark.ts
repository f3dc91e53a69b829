import { tenantAccess } from "../../client/api/access";
import { Kubectl } from "../../client/api/kubectl";
import { clusterKubectl, readClusterAdmin } from "../../client/api/managed-cluster";
import { readStackObjects } from "../../client/api/stack-objects";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { fromJson } from "../../core/contract/json";
import type { MarkEnvironment } from "../../core/contract/owner-hooks";
import { stubOf } from "../../core/kubernetes/live-object";
import { runWithEnvironment } from "../lib/hook";

/** Writes the annotations that cannot be part of a manifest, on each object that exists and lacks them. */
async function mark(environment: MarkEnvironment, { description: stack }: SynthesizedStack): Promise<void> {
  const { DEVSPACE_CA_DATA: caData } = environment;
  const keys = new Set(fromJson(environment.DEVSPACE_OBJECTS));
  const marks = Object.entries(fromJson(environment.DEVSPACE_MARKS));
  const wanted = stack.objects.filter(({ key }) => keys.has(key));
  // The read also returns the tenant's other objects of these kinds, which must not be written.
  const live = await readStackObjects(stack, wanted, caData);
  const items = wanted
    .flatMap(({ key }) => live.get(key) ?? [])
    .filter(({ metadata }) => marks.some(([name, value]) => metadata.annotations?.[name] !== value))
    .map(stubOf);
  if (items.length === 0) return;

  const kubectl =
    stack.cluster === undefined
      ? new Kubectl(tenantAccess(stack, caData))
      : clusterKubectl(stack, await readClusterAdmin(stack, caData));
  const input = JSON.stringify({ apiVersion: "v1", kind: "List", items });
  await kubectl.text(["annotate", "--filename=-", "--overwrite", "--", ...marks.map((pair) => pair.join("="))], {
    input,
  });
}

runWithEnvironment<"stack/mark">(mark);
