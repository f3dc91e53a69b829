import { type Fields, valueAt, withValueAt } from "../../core/basics/values";
import { BOOKKEEPING, MANIFEST_TYPE } from "../../core/contract/addresses";
import type { Json } from "../../core/contract/json";
import type { DeletionEnvironment } from "../../core/contract/tenant-hooks";
import type { DevSpaceStack } from "../stack/stack";
import { hookCall, provisionerOf } from "../terraform/hook";
import { interpolated } from "../terraform/text";

// The provider's delete is not enough on this API: it can leave the service running, and its wait can miss the event
// that it watches for. Three destroy provisioners make up for that.
//
//   leaving  before the provider deletes objects that have left the code, makes sure that they will be uninstalled
//   delete   does the same for an object that is still in the code, then deletes it and waits: `destroy`, `-replace`
//   gone     after any delete, waits for the 404 and checks that nothing of the object still runs

const KEYS = `local.${BOOKKEEPING.objectKeys}`;

/** The `leaving` and `gone` resources. They outlast an object's code, which a provisioner on the object would not. */
export function deletionBlocks(stack: DevSpaceStack): Fields {
  const keepsCa = !knowsCa(stack);
  const ca = keepsCa ? { input: stack.tenantConnection.caData } : {};
  const keptCa = keepsCa ? interpolated('self.input == null ? "" : self.input') : "";
  const ignoredCa = keepsCa ? {} : { ignore_changes: ["input"] };
  const common = environmentOf(stack, keptCa);

  // It depends on the objects, so it is destroyed before any of them, with the keys of the last deploy.
  const formerKeys = interpolated("jsonencode(keys(self.triggers_replace))") as Json<string[]>;
  const leaving = {
    ...ca,
    triggers_replace: interpolated(KEYS),
    depends_on: stack.objects.map(({ address }) => address),
    lifecycle: ignoredCa,
    provisioner: provisionerOf(
      hookCall("tenant/leaving", { ...common, DEVSPACE_OBJECTS: formerKeys }),
      "leaving",
      "destroy",
    ),
  };
  // The objects depend on it, so an instance is destroyed after its object.
  const followed = { ...common, DEVSPACE_OBJECT: interpolated("each.key") };
  const gone = {
    ...ca,
    for_each: interpolated(KEYS),
    // Without create_before_destroy, a delete that fails would hold up the writes to all other objects.
    lifecycle: { create_before_destroy: true, ...ignoredCa },
    provisioner: provisionerOf(hookCall("tenant/gone", followed), "gone", "destroy"),
  };
  return {
    locals: { [BOOKKEEPING.objectKeys]: Object.fromEntries(stack.objects.map(({ key }) => [key, true])) },
    resource: { terraform_data: { [BOOKKEEPING.leaving]: leaving, [BOOKKEEPING.gone]: gone } },
  };
}

/** Adds a provisioner to each object that may be deleted while it is in the code, after any of the user's own. */
export function withDeleteProvisioners(config: Fields, stack: DevSpaceStack): Fields {
  const deletable = stack.objects.filter(({ isProtected }) => !isProtected);
  if (deletable.length === 0) return config;
  const path = ["resource", MANIFEST_TYPE];
  const blocks = { ...(valueAt(config, path) as Record<string, Fields>) };
  for (const { address, key } of deletable) {
    const name = address.slice(MANIFEST_TYPE.length + 1);
    const block = blocks[name];
    blocks[name] = { ...block, provisioner: [block?.provisioner ?? [], deleteProvisioner(stack, key)].flat() };
  }
  return withValueAt(config, path, blocks) as Fields;
}

function deleteProvisioner(stack: DevSpaceStack, key: string): Fields[] {
  const hook = hookCall("tenant/delete", {
    ...environmentOf(stack, ""),
    DEVSPACE_OBJECT: key,
    DEVSPACE_TENANT: interpolated("self.namespace"),
    DEVSPACE_APPLY_ONLY: interpolated("self.apply_only == true"),
  });
  // An object's state cannot hold the CA. If the hook finds none, it fails and the provider does the delete.
  return provisionerOf(hook, "delete", "destroy", knowsCa(stack) ? undefined : "continue");
}

/** A destroy provisioner cannot read variables, so a CA that synth does not know must be kept in the state. */
function knowsCa({ connection }: DevSpaceStack): boolean {
  return connection.type !== "oidc" || connection.caData !== "";
}

function environmentOf(stack: DevSpaceStack, keptCa: string): DeletionEnvironment {
  return { DEVSPACE_CA_DATA: keptCa, DEVSPACE_TIMEOUT_SECONDS: String(stack.readyTimeoutSeconds) };
}
