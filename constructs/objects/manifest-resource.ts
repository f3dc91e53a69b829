import type { Construct } from "constructs";
import { Manifest } from "../../.gen/providers/kubectl/manifest";
import { type Fields, valueAt } from "../../platform/values";
import type { Body } from "../terraform/body";

class EmptyResource extends Manifest {
  /** Unless someone has set an argument, cdktf has nothing to resolve here, and is spared looking. */
  override toTerraform(): Fields {
    const { resource, ...otherBlocks } = super.toTerraform() as Fields;
    const block = valueAt(resource, [this.terraformResourceType, this.friendlyUniqueId]) as Fields;
    const isSet = ([name, value]: [string, unknown]): boolean => name !== "//" && value !== undefined && value !== "";
    return [...Object.entries(block), ...Object.entries(otherBlocks)].some(isSet) ? { resource, ...otherBlocks } : {};
  }
}

/** A `kubectl_manifest` without its body, which `completeBlock` adds. */
export function emptyResource(scope: Construct, logicalId: string): Manifest {
  // The binding formats two whole stack traces that nothing reads, which costs more than checking the object.
  const format = Object.getOwnPropertyDescriptor(Error, "prepareStackTrace");
  Error.prepareStackTrace = (): string => "";
  try {
    const resource = new EmptyResource(scope, "Resource", { yamlBody: "" });
    resource.overrideLogicalId(logicalId);
    return resource;
  } finally {
    Object.defineProperty(Error, "prepareStackTrace", format ?? { value: undefined });
  }
}

/** What cdktf has synthesized for an `emptyResource`: only what was set on it since. */
export interface ResourceBlock extends Fields {
  readonly sensitive_fields?: readonly string[];
  readonly depends_on?: readonly string[];
  readonly lifecycle?: Fields;
}

/** Adds our arguments after cdktf's three passes over the stack, since they have no token for it to find. */
export function completeBlock(
  block: ResourceBlock,
  body: Body,
  dependsOn: readonly string[],
  isProtected: boolean,
): Fields {
  const joined = (ours: readonly string[], theirs: readonly string[] = []): string[] | undefined =>
    ours.length + theirs.length > 0 ? [...ours, ...theirs] : undefined;
  return {
    // A delete then ends only when the object is gone.
    wait: true,
    ...block,
    yaml_body: body.yamlBody,
    sensitive_fields: joined(body.sensitiveFields, block.sensitive_fields),
    depends_on: joined(dependsOn, block.depends_on),
    // The guard sees no replacement of an object that stays in the code, as after a taint or `-replace`.
    lifecycle: isProtected ? { prevent_destroy: true, ...block.lifecycle } : block.lifecycle,
  };
}
