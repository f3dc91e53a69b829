import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../core/basics/user-error";
import { childOf } from "../../core/basics/values";
import { listOf } from "../../core/basics/wording";
import { NUDGE_FIELD } from "../../core/contract/annotations";
import { tenantKeyOf } from "../../core/contract/keys";
import { conditionOf, type LiveObject } from "../../core/kubernetes/live-object";
import { hasChart } from "../../core/platform/groups";
import { ClusterError, ignoring } from "../../client/api/failures";
import type { Kubectl } from "../../client/api/kubectl";
import { listTenantObjects, patchSpec } from "../../client/api/tenant-objects";
import { oneLine, printProgress } from "../../client/process/terminal";
import { polls } from "../../client/process/polls";

// Every update removes the finalizer that makes Flux uninstall a deleted object. Flux restores it when the spec
// changes, or else after five minutes. A tenant can see neither the finalizer nor when the object was last written. So
// before a delete we "nudge" the object: we change its spec, in a field that no chart reads.

/**
 * How long to wait after a Helm action ends. The write that restores the finalizer comes just after that action's
 * write.
 */
const AFTER_HELM_ACTION_MS = 3000;

/** Nudges the objects, and resolves once Flux has written to each of them, which restores the finalizer. */
export async function restoreFinalizers(
  kubectl: Kubectl,
  tenant: string,
  objects: readonly LiveObject[],
  timeoutSeconds: number,
): Promise<void> {
  const pending = new Map<string, LiveObject>();
  // Skip an object that is being deleted: an update would remove it at once, without its uninstall.
  for (const object of objects.filter(({ kind, metadata }) => hasChart(kind) && !metadata.deletionTimestamp)) {
    const nudged = await nudge(kubectl, object);
    if (nudged) pending.set(tenantKeyOf(object), nudged);
  }
  const busy = [...pending.values()].filter((object) => conditionOf(object, "Ready")?.status === "Unknown");
  for (const object of busy)
    printProgress(`${tenantKeyOf(object)} will be deleted once its running Helm action has ended`);

  for await (const isLast of polls(timeoutSeconds)) {
    const kinds = [...pending.values()].map(({ kind }) => kind);
    // A brief API outage does not end the wait.
    const live = await listTenantObjects(kubectl, tenant, kinds).catch(ignoring(/^/));
    for (const [key, nudged] of pending) if (live && isWrittenSince(live.get(key), nudged)) pending.delete(key);
    if (pending.size === 0) break;
    if (!isLast) continue;
    throw new UserError(
      `the platform has not reacted to ${listOf([...pending.keys()], "and")} within ${timeoutSeconds}s, so a delete would uninstall nothing; ask the cloud's operator whether Flux runs, and try again`,
    );
  }
  if (busy.length > 0) await sleep(AFTER_HELM_ACTION_MS);
}

/**
 * Removes the nudge from an object that was not deleted after all. That also changes its spec, so the finalizer
 * returns.
 */
export async function withdrawNudge(kubectl: Kubectl, object: LiveObject): Promise<void> {
  if (childOf(object.spec, NUDGE_FIELD) !== undefined) await patchSpec(kubectl, object, { [NUDGE_FIELD]: null });
}

/** Nudges an object. If the API refuses the update, nothing has changed, so the delete may still go ahead. */
async function nudge(kubectl: Kubectl, object: LiveObject): Promise<LiveObject | undefined> {
  try {
    return await patchSpec(kubectl, object, { [NUDGE_FIELD]: new Date().toISOString() });
  } catch (error) {
    if (!(error instanceof ClusterError) || !/Error from server|is invalid/.test(error.output)) throw error;
    printProgress(`warning: ${tenantKeyOf(object)} could not be prepared for its delete: ${oneLine(error.message)}`);
    return undefined;
  }
}

/** A cached read can be older than the nudge, so another resourceVersion counts only if the nudge is there too. */
function isWrittenSince(object: LiveObject | undefined, nudged: LiveObject): boolean {
  if (!object || object.metadata.deletionTimestamp) return true;
  const versionOf = ({ metadata }: LiveObject): unknown => childOf(metadata, "resourceVersion");
  const hasNudge = childOf(object.spec, NUDGE_FIELD) === childOf(nudged.spec, NUDGE_FIELD);
  return hasNudge && versionOf(object) !== versionOf(nudged);
}
