import type { Construct } from "constructs";
import { nats } from "../../core/platform/kinds/nats";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { NATSFields, NATSUser } from "./fields/nats";

export type NATSProps = ObjectProps & NATSFields;

/** A NATS cluster. The object and its JetStream store are protected. */
export class NATS extends Application {
  static {
    mark(this, "NATS");
  }

  static readonly kind = "NATS";
  declare readonly kind: "NATS";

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

  /** Adds a user, as an entry of `users` would. */
  addUser(name: string, user: NATSUser = {}): void {
    this.addEntry("users", name, user);
  }
}
