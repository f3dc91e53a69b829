import type { Construct } from "constructs";
import { postgres } from "../../core/platform/kinds/postgres";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { PostgresDatabase, PostgresFields, PostgresUser } from "./fields/postgres";

export type PostgresProps = ObjectProps & PostgresFields;

/** A PostgreSQL cluster. The object and each of its databases are protected. */
export class Postgres extends Application {
  static {
    mark(this, "Postgres");
  }

  static readonly kind = "Postgres";
  declare readonly kind: "Postgres";

  constructor(scope: Construct, id: string, props: PostgresProps = {}) {
    super(scope, id, postgres, props);
  }

  /** The primary. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** The standbys. */
  get readOnlyEndpoint(): Endpoint {
    return this.service("readOnly");
  }

  /** The name of the Secret that has each user's password under the user's name. */
  get credentialsSecret(): string {
    return this.secretName("credentials");
  }

  /** Adds a user, as an entry of `users` would. */
  addUser(name: string, user: PostgresUser = {}): void {
    this.addEntry("users", name, user);
  }

  /** Adds a database, as an entry of `databases` would. Removing the call drops the database, so that is refused. */
  addDatabase(name: string, database: PostgresDatabase = {}): void {
    this.addEntry("databases", name, database);
  }
}
