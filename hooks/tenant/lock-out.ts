import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Report } from "../../client/api/gone";
import type { Kubectl } from "../../client/api/kubectl";
import { patchObject } from "../../client/api/stack-objects";
import { readTenantObject } from "../../client/api/tenant-objects";
import { NotYet, waitFor } from "../../client/api/wait";
import { canonicalJson } from "../../core/basics/values";
import { listOf, quote } from "../../core/basics/wording";
import { Baseline } from "../../core/contract/baseline";
import type { StackDescription } from "../../core/contract/stack-description";
import type { Departure } from "../../core/guard/rules/users";
import { conditionOf, type LiveObject } from "../../core/kubernetes/live-object";
import { lockOutPatch } from "../../core/platform/lock-out";

/** Ends the logins of the users that are about to leave an object. Resolves to the object as it then is. */
export async function lockOutUsers(
  kubectl: Kubectl,
  stack: StackDescription,
  { key, live, users, lockOut }: Departure,
  report: Report,
): Promise<LiveObject> {
  const names = listOf(users.map(quote), "and");
  const untilReleased = (isCurrent: (object: LiveObject) => boolean): Promise<LiveObject> =>
    waitFor(stack.readyTimeoutSeconds, async () => {
      const object = await readTenantObject(kubectl, stack.tenant, live.kind, live.metadata.name);
      if (object && conditionOf(object, "Ready")?.status === "True" && isCurrent(object)) return object;
      return new NotYet(
        `${key} was not ready within ${stack.readyTimeoutSeconds}s, so ${names} may still log in; see \`cdktf-devspace status ${stack.name}\`, and deploy again`,
        "secrets.md#remove-a-user",
      );
    });

  report(`${key}: locking out ${names}`);
  // The end of a Helm action that is running now would look like the end of ours.
  const before = await untilReleased(() => true);
  const spec = lockOutPatch(lockOut, before.spec ?? {}, users, () => randomBytes(32).toString("hex"));
  const patched = await patchObject(kubectl, before, { spec });
  const baseline = new Baseline(new Baseline().extendedBy([before]));
  // A cached read can be older than the patch.
  const hasPatch = (object: LiveObject): boolean =>
    canonicalJson(object.spec?.users) === canonicalJson(patched.spec?.users);
  const locked = await untilReleased((object) => hasPatch(object) && !baseline.showsStaleReady(object));
  await sleep((lockOut.settleSeconds ?? 0) * 1000);
  return locked;
}
