import type { Construct } from "constructs";
import { clickhouse } from "../../platform/kinds/clickhouse";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type ClickHouseProps = PropsOf<typeof clickhouse>;

/** A ClickHouse cluster. The object and each of its shards are protected. */
export class ClickHouse extends Application {
  constructor(scope: Construct, id: string, props: ClickHouseProps = {}) {
    super(scope, id, clickhouse, props);
  }

  /** The native protocol. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** The HTTP interface. */
  get httpEndpoint(): Endpoint {
    return this.service("http");
  }

  /** The name of the Secret that has each user's password under the user's name. */
  get credentialsSecret(): string {
    return this.secretName("credentials");
  }
}
