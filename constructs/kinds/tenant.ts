import type { Construct } from "constructs";
import { tenant, tenantNamespace } from "../../core/platform/kinds/tenant";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { TenantFields } from "./fields/tenant";

export type TenantProps = ObjectProps & TenantFields;

/** A child tenant, which only the `super-admin` role may create. It, its etcd and its SeaweedFS are protected. */
export class Tenant extends Application {
  static {
    mark(this, "Tenant");
  }

  static readonly kind = "Tenant";
  declare readonly kind: "Tenant";

  constructor(scope: Construct, id: string, props: TenantProps = {}) {
    super(scope, id, tenant, props);
  }

  /** The child's namespace: the `tenant` of a stack that deploys into it. */
  get namespace(): string {
    return tenantNamespace(this.stack.tenant, this.name);
  }
}
