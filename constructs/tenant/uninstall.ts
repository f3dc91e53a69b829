import type { Fields } from "../../core/basics/values";
import { knowsCa } from "../stack/guard";
import type { DevSpaceStack } from "../stack/stack";
import { hookCall, provisionerOf } from "../terraform/hook";
import { interpolated } from "../terraform/text";

/**
 * The provisioner that deletes an object which is still in the code, as `destroy` and `-replace` do. The provider's own
 * delete can leave the service running, and its wait can miss the event that it watches for. For an object that has
 * left the code, the gate and the ready step make up for that.
 */
export function uninstallProvisioner(stack: DevSpaceStack, key: string): Fields[] {
  const hook = hookCall("tenant/uninstall", {
    DEVSPACE_OBJECT: key,
    DEVSPACE_UID: interpolated("self.uid"),
    DEVSPACE_APPLY_ONLY: interpolated("self.apply_only == true"),
  });
  // An object's state cannot hold the CA. If the hook finds none, it fails and the provider does the delete.
  return provisionerOf(hook, "uninstall", "destroy", knowsCa(stack) ? undefined : "continue");
}
