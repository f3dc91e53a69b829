import type { Construct } from "constructs";
import { mongodb } from "../../platform/kinds/mongodb";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type MongoDBProps = PropsOf<typeof mongodb>;

/** A MongoDB replica set or sharded cluster. The object, that choice and each shard are protected. */
export class MongoDB extends Application {
  constructor(scope: Construct, id: string, props: MongoDBProps = {}) {
    super(scope, id, mongodb, props);
  }

  /** The replica set, or the routers. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** The name of the Secret that has the administrator's `username`, `password` and `uri`. */
  get credentialsSecret(): string {
    return this.secretName("credentials");
  }
}
