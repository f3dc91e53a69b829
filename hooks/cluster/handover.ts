import { hasReason } from "../../client/api/failures";
import type { Kubectl } from "../../client/api/kubectl";
import { patchObject, readClusterObjects } from "../../client/api/stack-objects";
import { childOf } from "../../core/basics/values";
import type { Candidate } from "../../core/guard/facts";
import { describeWrite } from "../../core/workload/preflight/writes";

const ATTEMPTS = 5;

/** Makes the stack the one owner of the fields that its apply must be able to remove. */
export async function handOverFields(kubectl: Kubectl, write: Candidate, attempt = 1): Promise<void> {
  const { object, live, handover } = describeWrite(write);
  if (!live || !handover) return;
  // With the version, the API refuses the patch if someone has written since the read.
  const metadata = { resourceVersion: childOf(live.metadata, "resourceVersion"), managedFields: handover.entries };
  try {
    await patchObject(kubectl, live, { metadata });
  } catch (error) {
    if (!hasReason(error, "conflict", "absent") || attempt === ATTEMPTS) throw error;
    const fresh = (await readClusterObjects(kubectl, [object])).get(object.key);
    await handOverFields(kubectl, { ...write, live: fresh }, attempt + 1);
  }
}
