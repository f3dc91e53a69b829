import { setTimeout as sleep } from "node:timers/promises";
import { Discovery } from "./discovery";
import { hasReason, ignoring } from "./failures";
import type { Kubectl } from "./kubectl";
import { locate, patchObject } from "./stack-objects";
import { listTenantObjects } from "./tenant-objects";
import { NotYet, waitFor } from "./wait";
import { oneLine } from "../process/terminal";
import { childOf } from "../../core/basics/values";
import { listOf } from "../../core/basics/wording";
import { NUDGE_FIELD } from "../../core/contract/annotations";
import { tenantKeyOf } from "../../core/contract/keys";
import type { StackDescription } from "../../core/contract/stack-description";
import { conditionOf, type LiveObject } from "../../core/kubernetes/live-object";
import { hasChart } from "../../core/platform/groups";
import { deletionTimeout, type Report, untilGone } from "./gone";

// Every update removes the finalizer that makes Flux uninstall a deleted object. Flux restores it when the spec
// changes, or else after five minutes. A tenant can see neither the finalizer nor when the object was last written. So
// before a delete we "nudge" the object: we change its spec, in a field that no chart reads.

/** How long to wait after a Helm action ends. The write that restores the finalizer comes just after that action's write. */
const AFTER_HELM_ACTION_MS = 3000;

/** Nudges the objects, and resolves once Flux has written to each of them, which restores the finalizer. */
export async function restoreFinalizers(
  kubectl: Kubectl,
  stack: StackDescription,
  objects: readonly LiveObject[],
  report: Report,
): Promise<void> {
  const discovery = new Discovery(kubectl);
  const pending = new Map<string, LiveObject>();
  // Skip an object that is being deleted: an update would remove it at once, without its uninstall.
  for (const object of objects.filter(({ kind, metadata }) => hasChart(kind) && !metadata.deletionTimestamp)) {
    const nudge = { spec: { [NUDGE_FIELD]: new Date().toISOString() } };
    try {
      pending.set(tenantKeyOf(object), await patchObject(kubectl, object, nudge, discovery));
    } catch (error) {
      // If the API refuses the update, nothing has changed, so the delete may still go ahead.
      if (!hasReason(error, "refused", "forbidden", "absent")) throw error;
      report(`warning: ${tenantKeyOf(object)} could not be prepared for its delete: ${oneLine(error.message)}`);
    }
  }
  if (pending.size === 0) return;
  const busy = [...pending].filter(([, object]) => conditionOf(object, "Ready")?.status === "Unknown");
  for (const [key] of busy) report(`${key} will be deleted once its running Helm action has ended`);

  await waitFor(deletionTimeout(stack), async () => {
    const live = await listTenantObjects(
      kubectl,
      stack.tenant,
      [...pending.values()].map(({ kind }) => kind),
    );
    for (const [key, nudged] of pending) if (isWrittenSince(live.get(key), nudged)) pending.delete(key);
    if (pending.size === 0) return undefined;
    return new NotYet(
      `the platform has not reacted to ${listOf([...pending.keys()], "and")} within ${deletionTimeout(stack)}s, so a delete would uninstall nothing; ask the cloud's operator whether Flux runs, and try again`,
    );
  });
  if (busy.length > 0) await sleep(AFTER_HELM_ACTION_MS);
}

/** Deletes an object so that the platform uninstalls it, and waits until it is gone. */
export async function uninstallObject(
  kubectl: Kubectl,
  stack: StackDescription,
  object: LiveObject,
  report: Report,
): Promise<void> {
  await restoreFinalizers(kubectl, stack, [object], report);
  await kubectl.delete(await locate(kubectl, object)).catch(ignoring("absent"));
  await untilGone(kubectl, stack, { [tenantKeyOf(object)]: object.metadata.uid ?? "" }, report);
}

/** Removes the nudge from an object that was not deleted after all. That also changes its spec, so the finalizer returns. */
export async function withdrawNudge(kubectl: Kubectl, object: LiveObject): Promise<void> {
  if (childOf(object.spec, NUDGE_FIELD) === undefined || object.metadata.deletionTimestamp) return;
  await patchObject(kubectl, object, { spec: { [NUDGE_FIELD]: null } });
}

/** A cached read can be older than the nudge, so another resourceVersion counts only if the nudge is there too. */
function isWrittenSince(object: LiveObject | undefined, nudged: LiveObject): boolean {
  if (!object || object.metadata.deletionTimestamp) return true;
  const versionOf = ({ metadata }: LiveObject): unknown => childOf(metadata, "resourceVersion");
  const hasNudge = childOf(object.spec, NUDGE_FIELD) === childOf(nudged.spec, NUDGE_FIELD);
  return hasNudge && versionOf(object) !== versionOf(nudged);
}
