import type { Construct } from "constructs";
import { redis } from "../../core/platform/kinds/redis";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { RedisFields } from "./fields/redis";

export type RedisProps = ObjectProps & RedisFields;

/** Redis with sentinels. It is protected. */
export class Redis extends Application {
  static {
    mark(this, "Redis");
  }

  static readonly kind = "Redis";
  declare readonly kind: "Redis";

  constructor(scope: Construct, id: string, props: RedisProps = {}) {
    super(scope, id, redis, props);
  }

  /** The master. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** The replicas. */
  get readOnlyEndpoint(): Endpoint {
    return this.service("readOnly");
  }

  /** The sentinels, which know the master as `mymaster`. */
  get sentinelEndpoint(): Endpoint {
    return this.service("sentinel");
  }

  /** The name of the Secret that has the generated `password`, unless `authEnabled` is off. */
  get credentialsSecret(): string {
    return this.secretName("credentials");
  }
}
