import type { Construct } from "constructs";
import { nats } from "../../platform/kinds/nats";
import type { Endpoint } from "../../platform/outputs";
import { Application, type PropsOf } from "../tenant/application";

export type NATSProps = PropsOf<typeof nats>;

/** A NATS cluster. The object and its JetStream store are protected. */
export class NATS extends Application {
  constructor(scope: Construct, id: string, props: NATSProps = {}) {
    super(scope, id, nats, props);
  }

  /** The servers. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** The name of the Secret that has each user's password under the user's name. */
  get credentialsSecret(): string {
    return this.secretName("credentials");
  }
}
