import { resource } from "@cdktf/provider-null";
import type { Construct } from "constructs";
import type { Fields } from "../../platform/values";
import type { ManagedObject } from "../objects/managed-object";
import { shortHash } from "../terraform/body";
import { hookCommand } from "../terraform/hook";
import { interpolated } from "../terraform/text";

export interface WaitPlan {
  readonly objects: readonly ManagedObject[];
  /** The program in cli/hooks/ that waits, and the templates of its environment. */
  readonly hook: string;
  readonly environment: object;
}

/**
 * Waits in a `null_resource` of its own, because Terraform taints whatever fails while it is created and replaces it
 * in the next deploy: here that just waits again. It is also replaced whenever one of its objects is written.
 */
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
    const { objects, hook, environment } = this.plan();
    if (objects.length === 0) return {};
    const sorted = objects.toSorted((a, b) => (a.address < b.address ? -1 : 1));
    const addresses = sorted.map(({ address }) => address);
    const block = {
      triggers: {
        manifests: shortHash(sorted.map(({ rendered }) => rendered.body.yamlBody).join()),
        // `replace_triggered_by` sees an update, but not an object that is made again after it was deleted by hand.
        uids: interpolated(`sha1(join(",", [${addresses.map((address) => `${address}.uid`).join(", ")}]))`),
      },
      lifecycle: { replace_triggered_by: addresses },
      provisioner: [{ "local-exec": { interpreter: hookCommand(hook), command: "wait", quiet: true, environment } }],
    };
    return { resource: { [this.terraformResourceType]: { [this.friendlyUniqueId]: block } } };
  }
}
