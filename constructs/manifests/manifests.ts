import { Construct } from "constructs";
import { z } from "zod";
import { object } from "../../core/platform/schema/types";
import { UserError } from "../../core/basics/user-error";
import { type Fields, isFields } from "../../core/basics/values";
import { mark } from "../../core/basics/mark";
import { acknowledge } from "../findings";
import { type ManifestSource, sourceOfObject, sourcesOfFile } from "./manifest-sources";
import { checkArguments, checkProps, instance, setting } from "../props";
import { DevSpaceStack } from "../stack/stack";
import { addTenantManifest } from "../tenant/tenant-manifest";
import { TenantStack } from "../tenant/tenant-stack";
import { addBundle, BUNDLE_FIELDS } from "../workload/bundle";
import type { BundleProps } from "../workload/workload-object";
import { WorkloadStack } from "../workload/workload-stack";

/** `namespace` and `forceConflicts` are for a `WorkloadStack`. */
export interface ManifestsProps extends BundleProps {
  /** YAML or JSON files, relative to the project. Secrets in them are read at plan time, and never synthesized. @default [] */
  readonly files?: readonly string[];
  /** Manifests as plain objects, which may hold tokens and `Secret`s. @default [] */
  readonly objects?: readonly Readonly<Record<string, unknown>>[];
}

const propsSchema = object({
  ...BUNDLE_FIELDS,
  files: z.array(setting()).optional(),
  objects: z
    .array(instance<Fields>(isFields, "is not a manifest; pass a plain object with apiVersion and kind"))
    .optional(),
});

const WORKLOAD_PROPS = ["namespace", "forceConflicts"] as const;

/** Objects from YAML, JSON or plain manifests, with the same checks, masking and protection as typed objects. */
export class Manifests extends Construct {
  static {
    mark(this, "Manifests");
  }

  constructor(scope: Construct, id: string, props: ManifestsProps) {
    checkArguments("Manifests", scope, id, props);
    super(scope, id);
    checkProps(this.node.path, propsSchema, props);
    const stack = DevSpaceStack.around(this);
    const { files = [], objects = [] } = props;
    const sources = [
      ...files.flatMap((file, index) => this.reporting(`files[${index}]`, () => sourcesOfFile(file))),
      ...objects.flatMap((manifest, index) =>
        this.reporting(`objects[${index}]`, () => [sourceOfObject(manifest, index)]),
      ),
    ];
    if (stack instanceof WorkloadStack) addBundle(this, stack, sources, props);
    if (stack instanceof TenantStack) {
      for (const source of sources) addTenantManifest(this, stack, source, props);
      for (const place of WORKLOAD_PROPS.filter((prop) => props[prop] !== undefined))
        stack.report({ source: this, place, message: "applies only in a WorkloadStack; remove it" });
    }
  }

  /** Accepts the warnings with these ids for all these objects. */
  acknowledge(...ids: string[]): void {
    acknowledge(this, ids);
  }

  /**
   * Exempts these objects from the stack's policy with this id. The review shows the reason.
   * @param keys Only the objects with these keys, such as `"Deployment/shop/web"`. By default, all.
   */
  exempt(id: string, reason: string, keys?: readonly string[]): void {
    DevSpaceStack.around(this).policies.exempt(this, id, reason, keys);
  }

  /** Records a file that cannot be read as a finding, so that synth reports it together with all other problems. */
  private reporting(place: string, read: () => ManifestSource[]): ManifestSource[] {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      DevSpaceStack.around(this).report({ source: this, place, message: error.message });
      return [];
    }
  }
}
