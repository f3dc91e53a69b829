import type { Construct } from "constructs";
import { tenant, tenantNamespace } from "../../platform/kinds/tenant";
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
}
