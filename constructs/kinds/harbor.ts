import type { Construct } from "constructs";
import { harbor } from "../../core/platform/kinds/harbor";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { HarborFields } from "./fields/harbor";

export type HarborProps = ObjectProps & HarborFields;

/** A Harbor container registry. It needs SeaweedFS in the tenant or an ancestor, and is protected. */
export class Harbor extends Application {
  static {
    mark(this, "Harbor");
  }

  static readonly kind = "Harbor";
  declare readonly kind: "Harbor";

  constructor(scope: Construct, id: string, props: HarborProps = {}) {
    super(scope, id, harbor, props);
  }

  /** The registry, in plain HTTP. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** The name of the Secret that has `admin-password` and the public `url`. */
  get credentialsSecret(): string {
    return this.secretName("credentials");
  }
}
