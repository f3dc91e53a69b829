import type { Construct } from "constructs";
import { Manifest } from "../../.gen/providers/kubectl/manifest";
import { type Fields, valueAt } from "../../core/basics/values";
import type { Body } from "../terraform/body";

class EmptyResource extends Manifest {
  /** Returns nothing unless the user has set an argument, which saves cdktf from searching it for tokens. */
  override toTerraform(): Fields {
    const { resource, ...otherBlocks } = super.toTerraform() as Fields;
    const block = valueAt(resource, [this.terraformResourceType, this.friendlyUniqueId]) as Fields;
    const isSet = ([name, value]: [string, unknown]): boolean => name !== "//" && value !== undefined && value !== "";
    return [...Object.entries(block), ...Object.entries(otherBlocks)].some(isSet) ? { resource, ...otherBlocks } : {};
  }
}

/** A `kubectl_manifest` without its body, which `completeBlock` adds. */
export function emptyResource(scope: Construct, logicalId: string): Manifest {
  const resource = new EmptyResource(scope, "Resource", { yamlBody: "" });
  resource.overrideLogicalId(logicalId);
  return resource;
}

/** What cdktf has synthesized for an `emptyResource`: only the arguments that the user set on it. */
export interface ResourceBlock extends Fields {
  readonly sensitive_fields?: readonly string[];
  readonly depends_on?: readonly string[];
  readonly lifecycle?: Fields;
}

/** Adds our arguments to a block. This runs after cdktf's three passes over the stack, as they hold no cdktf token. */
export function completeBlock(
  block: ResourceBlock,
  body: Body,
  dependsOn: readonly string[],
  isProtected: boolean,
): Fields {
  const joined = (ours: readonly string[], theirs: readonly string[] = []): string[] | undefined =>
    ours.length + theirs.length > 0 ? [...ours, ...theirs] : undefined;
  return {
    ...block,
    yaml_body: body.yamlBody,
    sensitive_fields: joined(body.sensitiveFields, block.sensitive_fields),
    depends_on: joined(dependsOn, block.depends_on),
    // The guard cannot see a `-replace`.
    lifecycle: isProtected ? { prevent_destroy: true, ...block.lifecycle } : block.lifecycle,
  };
}
