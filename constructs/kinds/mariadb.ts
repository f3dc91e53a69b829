import type { Construct } from "constructs";
import { mariadb } from "../../platform/kinds/mariadb";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type MariaDBProps = PropsOf<typeof mariadb>;

/** A MariaDB cluster. The object and each of its databases are protected. */
export class MariaDB extends Application {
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
}
