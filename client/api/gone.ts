import type { Kubectl } from "./kubectl";
import { listTenantObjects } from "./tenant-objects";
import { listParts } from "./tenant-parts";
import { NotYet, waitFor } from "./wait";
import { UserError } from "../../core/basics/user-error";
import { listOf } from "../../core/basics/wording";
import { propLine, parseObjectKey } from "../../core/contract/keys";
import type { StackDescription } from "../../core/contract/stack-description";
import { leftoversIn } from "../../core/platform/health/leftovers";
import { partsOf } from "../../core/platform/health/parts";

/** An uninstall can take as long as Helm allows its hooks, however short the stack's `readyTimeout` is. */
const SHORTEST_TIMEOUT_SECONDS = 20 * 60;

/** Terraform deletes beside the wait. After this long with no delete under way, the remaining ones have failed. */
const DELETES_BEGIN_WITHIN_MS = 20_000;

/** How long monitors may outlast their object. Helm deletes them before the object, while pods can take longer. */
const MONITORS_GO_WITHIN_MS = 30_000;

export type Report = (line: string) => void;

export function deletionTimeout({ readyTimeoutSeconds }: StackDescription): number {
  return Math.max(readyTimeoutSeconds, SHORTEST_TIMEOUT_SECONDS);
}

/** Waits until the API no longer has these objects, given as uids by key, and nothing of them runs. */
export async function untilGone(
  kubectl: Kubectl,
  stack: StackDescription,
  uids: Readonly<Record<string, string>>,
  report: Report,
): Promise<void> {
  if (Object.keys(uids).length === 0) return;
  const vanished = await untilAbsent(kubectl, stack, uids, report);
  await untilUninstalled(kubectl, stack, vanished);
  for (const key of vanished) report(`${key} is gone`);
}

/** Returns the keys that have no object now. The parts of any other belong to a newer object of that name. */
function untilAbsent(
  kubectl: Kubectl,
  stack: StackDescription,
  uids: Readonly<Record<string, string>>,
  report: Report,
): Promise<string[]> {
  const keys = Object.keys(uids);
  const begun = new Set<string>();
  let movedAt = Date.now();
  return waitFor<string[]>(deletionTimeout(stack), async () => {
    const live = await listTenantObjects(
      kubectl,
      stack.tenant,
      keys.map((key) => parseObjectKey(key).kind),
    );
    const remaining = keys.filter((key) => live.get(key)?.metadata.uid === uids[key]);
    if (remaining.length === 0) return keys.filter((key) => !live.has(key));
    for (const key of keys.filter((one) => !begun.has(one))) {
      if (remaining.includes(key) && !live.get(key)?.metadata.deletionTimestamp) continue;
      begun.add(key);
      movedAt = Date.now();
      if (remaining.includes(key)) report(`${key} is being deleted`);
    }
    const untouched = remaining.filter((key) => !begun.has(key));
    if (untouched.length > 0 && Date.now() - movedAt > DELETES_BEGIN_WITHIN_MS) {
      throw new UserError(
        `${listOf(untouched, "and")} was not deleted; fix what Terraform reports of it, and deploy again`,
      );
    }
    return new NotYet(
      `${listOf(remaining, "and")} is still being deleted after ${deletionTimeout(stack)}s; see \`kubectl events --types=Warning --namespace=${stack.tenant}\` for the cause, and run this again to go on waiting`,
    );
  });
}

async function untilUninstalled(kubectl: Kubectl, stack: StackDescription, keys: readonly string[]): Promise<void> {
  const started = Date.now();
  await waitFor(stack.readyTimeoutSeconds, async () => {
    const [monitors, pods] = await Promise.all([
      listParts(kubectl, stack.tenant, "monitors"),
      listParts(kubectl, stack.tenant, "pods"),
    ]);
    const found = keys.map((key) => {
      const object = parseObjectKey(key);
      return { key, ...leftoversIn({ monitors: partsOf(object, monitors), pods: partsOf(object, pods) }) };
    });
    const orphans = found.filter((left) => left.monitors.length + left.pods.length > 0);
    if (orphans.length === 0) return undefined;
    const message = [
      ...orphans.map(
        (left) =>
          `${left.key} was deleted, but the platform did not uninstall it: it left ${listOf([...left.monitors, ...left.pods], "and")} behind.`,
      ),
      "To remove what is left, declare the object again as it was and deploy, then delete it again. To stop waiting for it:",
      `  ${propLine("forget", [...stack.ownership.forget, ...orphans.map(({ key }) => key)])}`,
    ].join("\n");
    const isHopeless =
      orphans.some((left) => left.monitors.length > 0) && Date.now() - started >= MONITORS_GO_WITHIN_MS;
    if (isHopeless) throw new UserError(message);
    return new NotYet(message);
  });
}
