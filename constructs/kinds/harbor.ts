import type { Construct } from "constructs";
import { harbor } from "../../platform/kinds/harbor";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type HarborProps = PropsOf<typeof harbor>;

/** A Harbor container registry. It needs SeaweedFS in the tenant or an ancestor, and is protected. */
export class Harbor extends Application {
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
