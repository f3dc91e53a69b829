import { tenantAccess } from "../../client/api/access";
import { uninstallObject } from "../../client/api/finalizers";
import { untilGone } from "../../client/api/gone";
import { Kubectl } from "../../client/api/kubectl";
import { readTenantObject } from "../../client/api/tenant-objects";
import type { SynthesizedStack } from "../../client/app/synthesized";
import { printProgress } from "../../client/process/terminal";
import { UserError } from "../../core/basics/user-error";
import type { UninstallEnvironment } from "../../core/contract/guard-hooks";
import { parseObjectKey } from "../../core/contract/keys";
import { ownerOf } from "../../core/contract/owner";
import { runWithEnvironment } from "../lib/hook";
import { withSecretsMasked } from "../lib/masked";

/** Deletes a declared object just before the provider would, so that it can wait until the object is gone. */
async function uninstall(environment: UninstallEnvironment, synthesized: SynthesizedStack): Promise<void> {
  const stack = synthesized.description;
  if (environment.DEVSPACE_APPLY_ONLY === "true") return;
  const { DEVSPACE_OBJECT: key, DEVSPACE_UID: recordedUid } = environment;
  const { kind, name } = parseObjectKey(key);
  const kubectl = new Kubectl(tenantAccess(stack));
  const object = await readTenantObject(kubectl, stack.tenant, kind, name);
  if (!object) return untilGone(kubectl, stack, { [key]: recordedUid }, printProgress);
  // The check cannot see a `-replace`, so no gate runs before one.
  const owner = ownerOf(object);
  if (owner ? owner.state !== stack.ownership.owner.state : object.metadata.uid !== recordedUid) {
    throw new UserError(
      `${key} does not name this stack's state, so it was not deleted; deploy first`,
      "adopting.md#owners",
    );
  }
  await withSecretsMasked(synthesized, new Map([[key, object]]), printProgress, (report) =>
    uninstallObject(kubectl, stack, object, report),
  );
}

runWithEnvironment<"tenant/uninstall">(uninstall);
