import { UserError } from "../../core/basics/user-error";
import { objectKey } from "../../core/contract/keys";
import { CA_VARIABLE, type StackDescription } from "../../core/contract/stack-description";
import type { DeletionEnvironment } from "../../core/contract/tenant-hooks";
import type { LiveObject } from "../../core/kubernetes/live-object";
import type { ObjectName } from "../../core/platform/health/parts";
import { tenantAccess, terraformVariable } from "../../client/api/access";
import { ClusterError } from "../../client/api/failures";
import { Kubectl } from "../../client/api/kubectl";
import { readTenantObject } from "../../client/api/tenant-objects";
import { printProgress } from "../../client/process/terminal";
import { polls } from "../../client/process/polls";

// What the hooks around a delete share. constructs/tenant/deletions.ts says when each runs.

/** An uninstall can take as long as Helm allows its hooks, however short the stack's `readyTimeout` is. */
const SHORTEST_TIMEOUT_SECONDS = 20 * 60;
/** Reads come from a cache, which can show an object as untouched for a moment after its delete. */
const CACHE_LAG_MS = 3000;

export function deletionTimeout(environment: DeletionEnvironment): number {
  return Math.max(Number(environment.DEVSPACE_TIMEOUT_SECONDS), SHORTEST_TIMEOUT_SECONDS);
}

export function deletionKubectl(stack: StackDescription, { DEVSPACE_CA_DATA: keptCa }: DeletionEnvironment): Kubectl {
  return new Kubectl(tenantAccess(stack, terraformVariable(CA_VARIABLE) ?? (keptCa || undefined)));
}

export function identityIn(key: string): ObjectName {
  const [kind = "", name = ""] = key.split("/");
  return { kind, name };
}

/** Polls until the API answers 404. If nothing is deleting the object, it resolves to the object instead. */
export async function waitUntilAbsent(
  kubectl: Kubectl,
  tenant: string,
  { kind, name }: ObjectName,
  timeoutSeconds: number,
): Promise<LiveObject | undefined> {
  const key = objectKey(kind, name);
  let firstSeen: number | undefined;
  let isDeleting = false;
  for await (const isLast of polls(timeoutSeconds)) {
    // Once a delete is under way, a brief API outage does not end the wait.
    const object = await readTenantObject(kubectl, tenant, kind, name).catch((error: unknown) => {
      if (error instanceof ClusterError && isDeleting && !isLast) return error;
      throw error;
    });
    if (object === undefined) return undefined;
    if (object instanceof ClusterError) continue;
    if (!object.metadata.deletionTimestamp) {
      if (Date.now() - (firstSeen ??= Date.now()) >= CACHE_LAG_MS) return object;
    } else if (!isDeleting) {
      isDeleting = true;
      printProgress(`${key} is being deleted`);
    }
  }
  throw new UserError(
    `${key} is still being deleted after ${timeoutSeconds}s; see \`kubectl events --types=Warning --namespace=${tenant}\` for the cause, and run this again to go on waiting`,
  );
}
