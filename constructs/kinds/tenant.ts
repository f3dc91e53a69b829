import type { Construct } from "constructs";
import { checkSpec, withoutRepeats } from "../../platform/check/spec";
import { tenant, tenantNamespace } from "../../platform/kinds/tenant";
import type { Fields } from "../../platform/values";
import type { Review } from "../objects/managed-object";
import { Application, type PropsOf } from "../tenant/application";

export type TenantProps = PropsOf<typeof tenant>;

/** A child tenant, which only the `super-admin` role may create. It, its etcd and its SeaweedFS are protected. */
export class Tenant extends Application {
  constructor(scope: Construct, id: string, props: TenantProps = {}) {
    super(scope, id, tenant, props);
  }

  /** The child's namespace: the `tenant` of a stack that deploys into it. */
  get namespace(): string {
    return tenantNamespace(this.stack.tenant, this.name);
  }

  protected override review(written: Fields): Review {
    const { manifest, problems } = super.review(written);
    // How long the name may be depends on the parent's namespace.
    const ofName = checkSpec(tenant, this.name, {}, this.stack.platform, this.stack.tenant);
    return { manifest, problems: withoutRepeats([...problems, ...ofName]) };
  }
}
