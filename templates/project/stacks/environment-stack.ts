import { Postgres, TenantStack } from "cdktf-devspace";
import type { Construct } from "constructs";
import { type Environment, STATE } from "./environments";

/** What every environment holds. Add your services here. */
export class EnvironmentStack extends TenantStack {
  constructor(scope: Construct, id: string, { database, ...props }: Environment) {
    super(scope, id, { ...props, state: STATE });

    new Postgres(this, "app-db", {
      version: "v17",
      replicas: database.replicas,
      size: database.size,
      // The platform generates the password. `cdktf-devspace connect dev Postgres/app-db` opens psql with it.
      users: { appuser: {} },
      databases: { appdb: { roles: { admin: ["appuser"] } } },
    });
  }
}
