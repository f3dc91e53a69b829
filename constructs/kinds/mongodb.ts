import type { Construct } from "constructs";
import { mongodb } from "../../core/platform/kinds/mongodb";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { MongoDBDatabase, MongoDBFields, MongoDBUser } from "./fields/mongodb";

export type MongoDBProps = ObjectProps & MongoDBFields;

/** A MongoDB replica set or sharded cluster. The object, that choice and each shard are protected. */
export class MongoDB extends Application {
  static {
    mark(this, "MongoDB");
  }

  static readonly kind = "MongoDB";
  declare readonly kind: "MongoDB";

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

  /** Adds a user, as an entry of `users` would. */
  addUser(name: string, user: MongoDBUser = {}): void {
    this.addEntry("users", name, user);
  }

  /** Adds a database, as an entry of `databases` would. */
  addDatabase(name: string, database: MongoDBDatabase = {}): void {
    this.addEntry("databases", name, database);
  }
}
