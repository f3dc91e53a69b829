import type { Construct } from "constructs";
import { redis } from "../../platform/kinds/redis";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type RedisProps = PropsOf<typeof redis>;

/** Redis with sentinels. It is protected. */
export class Redis extends Application {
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
