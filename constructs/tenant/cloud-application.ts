import type { IResolvable } from "cdktf";
import type { Construct, IConstruct } from "constructs";
import { mark } from "../../core/basics/mark";
import type { Fields } from "../../core/basics/values";
import { checkCloudManifest } from "../../core/platform/cloud/check";
import { type CloudKind, declarationOf } from "../../core/platform/cloud/cloud-kind";
import type { Review } from "../objects/definition";
import { Application } from "./application";
import type { ObjectProps } from "./tenant-resource";
import { withTokensTyped } from "./token-types";

/** The base of the classes that `cdktf-devspace generate` writes for the kinds that this package lacks. */
export abstract class CloudApplication extends Application {
  static {
    mark(this, "CloudApplication");
  }

  protected constructor(scope: Construct, id: string, props: ObjectProps, definition: CloudKind) {
    super(scope, id, declarationOf(definition), props);
  }

  protected override review(manifest: Fields): Review {
    return { manifest, problems: checkCloudManifest(this.declaration, manifest, this.stack.platform) };
  }

  /** @internal */
  protected override asSent(manifest: Fields): Fields {
    return withTokensTyped(manifest, this.stack, this.declaration);
  }
}

/** The props `Base` with the fields and values of `Added`, at any depth. Generated classes use it. */
export type Extended<Base, Added> = [Added] extends [string]
  ? Base | Added
  : Base extends IResolvable | IConstruct | string | number | boolean | undefined
    ? Base
    : Base extends readonly (infer Item)[]
      ? readonly Extended<Item, Added extends readonly (infer More)[] ? More : never>[]
      : {
          [Key in keyof Base]: Key extends keyof Added ? Extended<Base[Key], NonNullable<Added[Key]>> : Base[Key];
        } & Omit<Added, keyof Base>;
