import type { Construct } from "constructs";
import { mariadb } from "../../core/platform/kinds/mariadb";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { MariaDBDatabase, MariaDBFields, MariaDBUser } from "./fields/mariadb";

export type MariaDBProps = ObjectProps & MariaDBFields;

/** A MariaDB cluster. The object and each of its databases are protected. */
export class MariaDB extends Application {
  static {
    mark(this, "MariaDB");
  }

  static readonly kind = "MariaDB";
  declare readonly kind: "MariaDB";

  constructor(scope: Construct, id: string, props: MariaDBProps = {}) {
    super(scope, id, mariadb, props);
  }

  /** The server to write to. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** The replicas, or the one server. */
  get readOnlyEndpoint(): Endpoint {
    return this.service("readOnly");
  }

  /** The name of the Secret that has each user's password, and root's, under the user's name. */
  get credentialsSecret(): string {
    return this.secretName("credentials");
  }

  /** Adds a user, as an entry of `users` would. */
  addUser(name: string, user: MariaDBUser = {}): void {
    this.addEntry("users", name, user);
  }

  /** Adds a database, as an entry of `databases` would. Removing the call drops the database, so that is refused. */
  addDatabase(name: string, database: MariaDBDatabase = {}): void {
    this.addEntry("databases", name, database);
  }
}
