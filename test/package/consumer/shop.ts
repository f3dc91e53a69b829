import { Kafka, Postgres, Secret } from "cdktf-devspace";
import { Construct } from "constructs";

/** A construct of another team's, on top of the package. */
export class Shop extends Construct {
  readonly database: Postgres;

  constructor(scope: Construct, id: string) {
    super(scope, id);
    this.database = new Postgres(this, "shop-db", {
      version: "v17",
      users: { shop: { password: Secret.variable("shop_password") } },
      databases: { shop: { roles: { admin: ["shop"] } } },
    });
    new Kafka(this, "shop-events", { topics: [{ name: "orders", partitions: 3, replicas: 3 }] });
  }
}
