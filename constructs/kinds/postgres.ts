import type { Construct } from "constructs";
import { postgres } from "../../platform/kinds/postgres";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type PostgresProps = PropsOf<typeof postgres>;

/** A PostgreSQL cluster. The object and each of its databases are protected. */
export class Postgres extends Application {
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
}
