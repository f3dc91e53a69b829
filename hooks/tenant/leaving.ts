import { MANIFEST_TYPE, tenantLogicalId } from "../../core/contract/addresses";
import { fromJson } from "../../core/contract/json";
import { isMadeByHand, isSameOwner, ownerOf } from "../../core/contract/owner";
import type { LeavingEnvironment } from "../../core/contract/tenant-hooks";
import type { LiveObject } from "../../core/kubernetes/live-object";
import { readTenantObject } from "../../client/api/tenant-objects";
import { type SynthesizedStack, vacatedAddresses } from "../../client/app/synthesized";
import { deletionKubectl, deletionTimeout, identityIn } from "./deletion";
import { restoreFinalizers } from "./finalizers";
import { runWithEnvironment } from "../lib/hook";

/** Prepares the objects that have left the code for the provider's delete. It deletes nothing itself. */
async function leaving(
  environment: LeavingEnvironment,
  { description: stack, config }: SynthesizedStack,
): Promise<void> {
  const declared = new Set(stack.objects.map(({ key }) => key));
  const kept = vacatedAddresses(config, "moved", "removed");
  const identities = fromJson(environment.DEVSPACE_OBJECTS)
    .filter((key) => !declared.has(key))
    .map(identityIn)
    .filter(({ kind, name }) => !kept.has(`${MANIFEST_TYPE}.${tenantLogicalId(kind, name)}`));
  if (identities.length === 0) return;

  const kubectl = deletionKubectl(stack, environment);
  const objects: LiveObject[] = [];
  for (const { kind, name } of identities) {
    const object = await readTenantObject(kubectl, stack.tenant, kind, name);
    // An object that was made by hand only shares its name with the stack's object, which the plan has forgotten.
    if (!object || isMadeByHand(object)) continue;
    const owner = ownerOf(object);
    if (!owner || isSameOwner(owner, stack.ownership.owner)) objects.push(object);
  }
  await restoreFinalizers(kubectl, stack.tenant, objects, deletionTimeout(environment));
}

runWithEnvironment<"tenant/leaving">(leaving);
