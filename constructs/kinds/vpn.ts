import type { Construct } from "constructs";
import { vpn } from "../../core/platform/kinds/vpn";
import type { Endpoint } from "../../core/platform/outputs/outputs";
import { mark } from "../../core/basics/mark";
import { Application } from "../tenant/application";
import type { ObjectProps } from "../tenant/tenant-resource";
import type { VPNFields, VPNUser } from "./fields/vpn";

export type VPNProps = ObjectProps & VPNFields;

/** An Outline VPN server. */
export class VPN extends Application {
  static {
    mark(this, "VPN");
  }

  static readonly kind = "VPN";
  declare readonly kind: "VPN";

  constructor(scope: Construct, id: string, props: VPNProps = {}) {
    super(scope, id, vpn, props);
  }

  /** The server, on TCP and UDP. */
  get endpoint(): Endpoint {
    return this.service("primary");
  }

  /** The name of the Secret that has each user's access URL under the user's name. */
  get credentialsSecret(): string {
    return this.secretName("credentials");
  }

  /** Adds a user, as an entry of `users` would. */
  addUser(name: string, user: VPNUser = {}): void {
    this.addEntry("users", name, user);
  }
}
