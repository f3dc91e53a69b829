import { resource } from "@cdktf/provider-null";
import type { Construct } from "constructs";
import type { Fields } from "../../core/basics/values";
import { shortHash } from "../terraform/body";
import { type HookCall, provisionerOf } from "../terraform/hook";
import { interpolated } from "../terraform/text";
import type { DeclaredObject } from "./declared";

export interface WaitPlan {
  readonly objects: readonly DeclaredObject[];
  /** The hook that waits. */
  readonly hook: HookCall;
}

/**
 * A wait that runs again after any write to one of the objects. It is a separate `null_resource` because Terraform
 * taints a resource whose creation fails and replaces it in the next deploy, which for this resource only waits again.
 */
export function waitBlock(objects: readonly DeclaredObject[], hook: HookCall): Fields {
  const sorted = objects.toSorted((a, b) => (a.address < b.address ? -1 : 1));
  const addresses = sorted.map(({ address }) => address);
  return {
    triggers: {
      manifests: shortHash(sorted.map(({ rendered }) => rendered.body.yamlBody).join()),
      // `replace_triggered_by` sees an update, but not an object that is made again after it was deleted by hand.
      uids: interpolated(`sha1(join(",", [${addresses.map((address) => `${address}.uid`).join(", ")}]))`),
    },
    lifecycle: { replace_triggered_by: addresses },
    provisioner: provisionerOf(hook, "wait"),
  };
}

/** A `waitBlock` as a resource that others can depend on. */
export class Wait extends resource.Resource {
  constructor(
    scope: Construct,
    name: string,
    private readonly plan: () => WaitPlan,
  ) {
    super(scope, name);
    this.overrideLogicalId(name);
  }

  get address(): string {
    return `${this.terraformResourceType}.${this.friendlyUniqueId}`;
  }

  override toTerraform(): Fields {
    const { objects, hook } = this.plan();
    if (objects.length === 0) return {};
    const block = waitBlock(objects, hook);
    return { resource: { [this.terraformResourceType]: { [this.friendlyUniqueId]: block } } };
  }
}
