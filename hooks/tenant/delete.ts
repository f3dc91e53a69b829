import type { DeleteEnvironment } from "../../core/contract/tenant-hooks";
import { deleteTenantObject, readTenantObject } from "../../client/api/tenant-objects";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { deletionKubectl, deletionTimeout, identityIn, waitUntilAbsent } from "./deletion";
import { restoreFinalizers } from "./finalizers";
import { runWithEnvironment } from "../lib/hook";

/** Deletes a declared object just before the provider would, so that it can wait until the object is gone. */
async function deleteObject(environment: DeleteEnvironment, { description: stack }: SynthesizedStack): Promise<void> {
  if (environment.DEVSPACE_APPLY_ONLY === "true") return;
  const { DEVSPACE_TENANT: tenant } = environment;
  const identity = identityIn(environment.DEVSPACE_OBJECT);
  const [kubectl, timeoutSeconds] = [deletionKubectl(stack, environment), deletionTimeout(environment)];
  const object = await readTenantObject(kubectl, tenant, identity.kind, identity.name);
  if (!object) return;
  await restoreFinalizers(kubectl, tenant, [object], timeoutSeconds);
  await deleteTenantObject(kubectl, object);
  await waitUntilAbsent(kubectl, tenant, identity, timeoutSeconds);
}

runWithEnvironment<"tenant/delete">(deleteObject);
