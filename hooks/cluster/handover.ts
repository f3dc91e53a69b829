import { childOf, type Fields, valueAt } from "../../core/basics/values";
import type { HandoverEnvironment } from "../../core/contract/cluster-hooks";
import { fromJson } from "../../core/contract/json";
import type { ObjectDescription } from "../../core/contract/stack-description";
import { type LiveObject, stubOf } from "../../core/kubernetes/live-object";
import { handoverOf } from "../../core/workload/preflight/handover";
import { readTemplate } from "../../core/terraform/template";
import { ClusterError } from "../../client/api/failures";
import type { Kubectl } from "../../client/api/kubectl";
import { clusterKubectl, readClusterAdmin } from "../../client/api/managed-cluster";
import { readClusterObjects } from "../../client/api/stack-objects";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { runWithEnvironment } from "../lib/hook";

const ATTEMPTS = 5;

/** Runs before any object is applied, and makes the stack the one owner of the fields that the apply must be able to remove. */
async function handOver(environment: HandoverEnvironment, { description, config }: SynthesizedStack): Promise<void> {
  const keys = new Set(fromJson(environment.DEVSPACE_OBJECTS));
  let pending = description.objects.filter(({ key }) => keys.has(key));
  if (pending.length === 0) return;
  const kubectl = clusterKubectl(description, await readClusterAdmin(description, environment.DEVSPACE_CA_DATA));
  for (let attempt = 1; pending.length > 0; attempt++) {
    const live = await readClusterObjects(kubectl, pending);
    const overtaken: ObjectDescription[] = [];
    for (const object of pending) {
      await patch(kubectl, object, config, live.get(object.key)).catch((error: unknown) => {
        const isOvertaken = error instanceof ClusterError && /\((Conflict|NotFound)\)/.test(error.output);
        if (!isOvertaken || attempt === ATTEMPTS) throw error;
        overtaken.push(object);
      });
    }
    pending = overtaken;
  }
}

async function patch(kubectl: Kubectl, object: ObjectDescription, config: Fields, live?: LiveObject): Promise<void> {
  const template = String(valueAt(config, ["resource", ...object.address.split("."), "yaml_body"]));
  const handover = live && handoverOf(object, readTemplate(template, object.address) as Fields, live);
  if (!handover) return;
  const input = JSON.stringify(stubOf(live));
  // With the version, the API refuses the patch if someone has written since the read.
  const changes = { resourceVersion: childOf(live.metadata, "resourceVersion"), managedFields: handover.entries };
  const args = ["patch", "--filename=-", "--type=merge", `--patch=${JSON.stringify({ metadata: changes })}`];
  await kubectl.text(args, { input });
}

runWithEnvironment<"cluster/handover">(handOver);
