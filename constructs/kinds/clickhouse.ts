import type { Construct } from "constructs";
import { clickhouse } from "../../core/platform/kinds/clickhouse";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { ClickHouseFields, ClickHouseUser } from "./fields/clickhouse";

export type ClickHouseProps = ObjectProps & ClickHouseFields;

/** A ClickHouse cluster. The object and each of its shards are protected. */
export class ClickHouse extends Application {
  static {
    mark(this, "ClickHouse");
  }

  static readonly kind = "ClickHouse";
  declare readonly kind: "ClickHouse";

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

  /** Adds a user, as an entry of `users` would. */
  addUser(name: string, user: ClickHouseUser = {}): void {
    this.addEntry("users", name, user);
  }
}
